import { readRows } from '../soak/rows.ts'
import { isSoak, median, progress, report, SEED, sized } from '../soak/size.ts'
import { blockWith, switchTo, tool } from '../soak/support.ts'
import { typeAtRandom } from '../tests/support/typing.mjs'
import { call, expect, markdownOf, open, paragraphs, test } from './support.ts'

const KEYS = sized(1000, 100_000)
const KEYS_AT_ONCE = 100
const SITTINGS = sized(1, 20)
const SWITCHES = sized(6, 200)

/** As peer-bench times it: from the start of a new tab's navigation until the top of the text has been painted. */
async function millisecondsToOpen(context, id) {
  const page = await context.newPage()
  await page.addInitScript(() => {
    const painted = (resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
    window.opened = new Promise((resolve) => addEventListener('stet-open', () => painted(resolve)))
  })
  await page.waitForTimeout(500)
  await page.goto(`?doc=${id}#top`)
  return page.evaluate(() => window.opened).finally(() => page.close())
}

test('a document that has been typed in for long stays one short log, and opens like a fresh import', async ({
  page,
}) => {
  const bursts = KEYS / KEYS_AT_ONCE
  for (let burst = 0; burst < bursts; burst++) {
    if (burst % Math.ceil(bursts / SITTINGS) === 0) await open(page, undefined, 'aged')
    await page.evaluate(typeAtRandom, [KEYS_AT_ONCE, SEED * 7919 + burst * 104_729 + 1])
    progress('Hundreds of keys', burst + 1, bursts)
  }
  const markdown = await markdownOf(page)
  expect(markdown.length).toBeGreaterThan(KEYS * 0.7)
  await switchTo(page, 'fresh')
  await call(page, 'setMarkdown', markdown)
  await call(page, 'saved')
  const updatesOf = async (id) =>
    (await readRows(page, 'log')).flatMap(([key, { updates }]) => (key[1] === id ? updates : []))
  await expect.poll(async () => (await updatesOf('aged')).length).toBe(1)
  const [aged, fresh] = [(await updatesOf('aged'))[0].length, Buffer.concat(await updatesOf('fresh')).length]
  report(`${markdown.length} characters take ${aged} bytes typed and ${fresh} bytes imported.`)
  expect(await markdownOf(await open(page, undefined, 'aged'))).toBe(markdown)
  if (!isSoak) return

  await page.close()
  const times = { aged: [], fresh: [] }
  for (let run = 0; run < 31; run++)
    for (const id in times) times[id].push(await millisecondsToOpen(page.context(), id))
  report(`Opening takes ${median(times.aged).toFixed()} ms typed and ${median(times.fresh).toFixed()} ms imported.`)
  expect(median(times.aged) / median(times.fresh)).toBeLessThan(1.5)
})

test('switching between documents keeps none of those that were left', async ({ page }) => {
  await open(page, `# One\n\n${paragraphs(300)}`, 'one')
  const blockId = await blockWith(page, 'Paragraph 1.')
  await tool(page, 'add_comment', { blockId, text: 'Why?' })
  await tool(page, 'insert_block', { afterBlockId: blockId, text: 'Because.' })
  await switchTo(page, 'two')
  await call(page, 'setMarkdown', `# Two\n\n\`\`\`js\nlet a\n\`\`\`\n\n| a |\n| - |\n| b |\n\n${paragraphs(300)}`)
  const cdp = await page.context().newCDPSession(page)

  /** The heap, once no more than the open document and the one before it are in memory. */
  async function settledHeap() {
    const held = async () => {
      await cdp.send('HeapProfiler.collectGarbage')
      return page.evaluate(() => window.left.filter((session) => session.deref()).length)
    }
    await expect.poll(held).toBeLessThanOrEqual(1)
    return (await cdp.send('Runtime.getHeapUsage')).usedSize
  }

  async function switchOften(count) {
    for (let done = 1; done <= count; done++) {
      await page.evaluate(
        () => void (window.left ??= []).push(new WeakRef(document.querySelector('stet-editor').session.ydoc)),
      )
      await switchTo(page, done % 2 ? 'one' : 'two')
      await page.keyboard.type('x')
      await page.keyboard.press('Backspace')
      progress('Switches', done, count)
    }
    return settledHeap()
  }

  const before = await switchOften(isSoak ? 40 : SWITCHES)
  if (!isSoak) return
  const after = await switchOften(SWITCHES)
  report(
    `The heap holds ${(before / 1e6).toFixed(1)} MB before ${SWITCHES} switches and ${(after / 1e6).toFixed(1)} MB after.`,
  )
  expect(after / before).toBeLessThan(1.15)
})
