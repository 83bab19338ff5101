/** What `wide.mjs` times, in order. Each action returns `{ ms, longest }`, or nothing where it does not apply. */
import { typeAtRandom } from '../tests/support/typing.mjs'

const KEYS = 12
const KEYS_AT_ONCE = 100
/** Something that is found all over the document. */
const wordIn = (shape) => ({ corpus: 'which', typed: 'et' })[shape] ?? 'harbour'

const toMiddle = (editor) =>
  editor.evaluate(async (element) => {
    const { doc, surface } = element.session
    if (!(await element.selectText('Needle'))) surface.select(doc.endOf(doc.idAt(doc.count >> 1)))
    surface.select(surface.range().to)
  })

const run = (editor, command) => editor.evaluate((element, id) => element.session.commands.run(id), command)

/** Main-thread time for each of a series of keys, with all the work that they defer. */
const key =
  (name) =>
  async ({ page, editor }) => {
    await toMiddle(editor)
    await page.keyboard.press('x')
    await page.waitForTimeout(2500)
    const cdp = await page.context().newCDPSession(page)
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' })
    const busy = async () =>
      (await cdp.send('Performance.getMetrics')).metrics.find((m) => m.name === 'TaskDuration').value
    const samples = []
    for (let count = 0; count < KEYS; count++) {
      const before = await busy()
      await page.keyboard.press(name)
      await page.waitForTimeout(60)
      samples.push(((await busy()) - before) * 1000)
      if (name === 'Enter') await page.keyboard.press('x')
    }
    return { ms: samples.sort((a, b) => a - b)[KEYS / 2], longest: 0 }
  }

const press =
  (...names) =>
  async ({ page, editor, timed }) => {
    await editor.evaluate((element) => element.session.surface.focus())
    return timed(async () => {
      for (const name of names) await page.keyboard.press(name)
    })
  }

const exporting =
  (format) =>
  ({ editor, timed }) =>
    timed(() =>
      editor.evaluate(
        async (element, format) => void ((window.files ??= {})[format] = await element.exportAs(format)),
        format,
      ),
    )

const importing =
  (format) =>
  ({ editor, timed }) =>
    timed(() =>
      editor.evaluate((element, format) => element.importFile(new File([window.files[format]], `a.${format}`)), format),
    )

/** As a writer does it: the file is dropped on the page, and becomes a new document. */
const opening =
  (format) =>
  ({ page, timed }) =>
    timed(() =>
      page.locator('stet-app').evaluate(async (app, format) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([window.files[format]], `a.${format}`))
        app.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
        await new Promise((resolve) => addEventListener('stet-open', resolve, { once: true }))
      }, format),
    )

/** An agent comments on `count` evenly spread blocks, and proposes a change to the first word of each. */
export const addReview = (editor, count) =>
  editor.evaluate(async ({ session: { doc } }, count) => {
    const tools = await document.modelContext.getTools()
    const call = async (name, input) => {
      const tool = tools.find((candidate) => candidate.name === name)
      const { isError, content } = JSON.parse(await document.modelContext.executeTool(tool, input))
      if (isError) throw new Error(content[0].text)
    }
    const prose = doc.ids().filter((id) => doc.shape(id).type === 'paragraph' && /^\w+ /.test(doc.text(id)))
    const places = Array.from({ length: count }, (_, at) => {
      const blockId = prose[Math.floor((at * prose.length) / count)]
      return { blockId, quote: doc.text(blockId).split(' ')[0], occurrence: 1 }
    })
    for (const place of places) await call('add_comment', { ...place, text: 'Which one?' })
    await call('propose_edits', { edits: places.map((place) => ({ op: 'replace', ...place, text: 'Another' })) })
  }, count)

export const ACTIONS = {
  async 'import md'({ editor, timed, markdown }) {
    await editor.evaluate((_, text) => void (window.files = { md: new Blob([text]) }), markdown)
    return importing('md')({ editor, timed })
  },
  async review({ editor, shape }) {
    if (shape === 'reviewed') await addReview(editor, await editor.evaluate(({ session }) => session.doc.count / 2))
  },
  async type({ page, editor, shape }) {
    const bursts = shape === 'typed' ? await editor.evaluate(({ session }) => session.doc.count * 3) : 0
    for (let burst = 0; burst < bursts; burst++) await page.evaluate(typeAtRandom, [KEYS_AT_ONCE, burst * 104_729 + 1])
  },
  key: key('x'),
  Enter: key('Enter'),
  scroll: ({ page, timed }) =>
    timed(() => page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight * 0.8))),
  'move block': press('Control+Shift+ArrowDown'),
  /** From picking the block up to its landing a few lines lower. */
  async drag({ page, editor, timed }) {
    await toMiddle(editor)
    const { left, top } = await editor.evaluate(({ session: { surface } }) =>
      surface.painter.rectAt(surface.range().to),
    )
    await page.mouse.move(left, top + 5, { steps: 2 })
    const handle = page.getByRole('button', { name: 'Block handle' })
    await handle.hover()
    const box = await handle.boundingBox()
    return timed(async () => {
      await page.mouse.down()
      await page.mouse.move(box.x + 100, Math.min(box.y + 200, 800), { steps: 2 })
      await page.mouse.up()
    })
  },
  async 'accept all'({ page, timed, shape }) {
    if (shape !== 'reviewed') return undefined
    return timed(() => page.getByRole('button', { name: 'Accept all' }).first().dispatchEvent('click'))
  },
  async find({ page, editor, timed, shape }) {
    await run(editor, 'replace')
    const box = page.getByRole('textbox', { name: 'Find', exact: true })
    await box.waitFor()
    return timed(() => box.fill(wordIn(shape)))
  },
  async 'replace all'({ page, editor, timed }) {
    await page.getByRole('textbox', { name: 'Replace with' }).fill('port')
    const result = await timed(() => page.getByRole('button', { name: 'Replace all' }).dispatchEvent('click'))
    await page.keyboard.press('Escape')
    await toMiddle(editor)
    return result
  },
  'undo replace all': press('Control+z'),
  outline: ({ editor, timed }) => timed(() => run(editor, 'outline')),
  'copy all': press('Control+a', 'Control+c'),
  'delete all': press('Backspace'),
  'undo delete all': press('Control+z'),
  'paste all': press('Control+End', 'Control+v'),
  'undo paste': press('Control+z'),
  async history({ page, editor, timed }) {
    const result = await timed(async () => {
      await page.locator('stet-app').evaluate((app) => app.run('history'))
      await page.getByRole('dialog').waitFor()
    })
    await page.keyboard.press('Escape')
    await toMiddle(editor)
    return result
  },
  ...Object.fromEntries(['md', 'html', 'docx', 'pdf', 'stet'].map((format) => [`export ${format}`, exporting(format)])),
  ...Object.fromEntries(['html', 'docx', 'stet'].map((format) => [`import ${format}`, importing(format)])),
  ...Object.fromEntries(['md', 'html', 'docx', 'stet'].map((format) => [`open ${format}`, opening(format)])),
}
