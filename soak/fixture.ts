/** Writes the fixtures' documents in the real app. docs/reliability.md says how to add a fixture. */
import { button, menu } from '../e2e/app-support.ts'
import { call, caretAfter, expect, markdownOf, open, select } from '../e2e/support.ts'
import { PNG } from '../tests/support/cli.mjs'
import { readRows, rowsToJson } from './rows.ts'
import { blockWith, exported, importFile, switchTo, tool } from './support.ts'

const HARBOUR = `Harbour survey
==============

The *tide tables* were wrong.[^a] See [the notice](https://example.com/notice).

Words of the first draft.

| Quay  | Depth |
|:------|------:|
| North | 4     |

* [x] Sound the berths
  1. Twice, to $\\pm 1$ cm

> [!NOTE]
> Ελληνικά, 春天, 👩‍🔬

![A dot](data:image/png;base64,${PNG.toString('base64')} "The caption")

\`\`\`js
const depth = 1
\`\`\`

[^a]: By forty minutes.
`

const idIn = (text) => /\[([cs]\w+)\]/.exec(text)[1]

async function review(page) {
  const agent = (name, input) => tool(page, name, { ...input, agentName: 'Checker' })
  const blockId = await blockWith(page, 'were wrong')
  const commentId = idIn(await agent('add_comment', { blockId, quote: 'tide tables', text: 'Which edition?' }))
  await agent('reply_comment', { commentId, text: 'The 1998 one.' })
  await agent('resolve_comment', { commentId: idIn(await agent('add_comment', { blockId, text: 'Settled already.' })) })
  await select(page, 'berths')
  await page.keyboard.press('Control+Alt+m')
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill('Mind the tide.')
  await page.keyboard.press('Enter')

  for (const [text, decision] of [
    ['Accepted words.', 'Accept'],
    ['Rejected words.', 'Reject'],
  ]) {
    await agent('insert_block', { afterBlockId: blockId, text })
    await button(page, decision).click()
  }
  const edits = [
    { op: 'replace', blockId, quote: 'wrong', text: 'late', reason: 'Kinder' },
    { op: 'replace', blockId: await blockWith(page, 'North'), quote: '4', text: '5' },
  ]
  await agent('propose_edits', { edits, rationale: 'Two corrections' })
}

/** Resolves to the fixture's files, by name. */
export async function recordFixture(page) {
  await open(page, '# Second document\n', 'second')
  await page.evaluate(() => document.querySelector('stet-app').loadExtras())
  await switchTo(page, 'harbour')
  await importFile(page, 'harbour.md', HARBOUR)
  await menu(page, 'Version history…')
  await page.getByLabel('Save the present text as a version').fill('First draft')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: /^First draft/ })).toBeVisible()
  await page.keyboard.press('Escape')

  await select(page, 'first draft')
  await page.keyboard.type('second')
  await caretAfter(page, 'Words of')
  for (const key of ['Enter', 'Control+Shift+ArrowDown', 'Control+z', 'Backspace']) await page.keyboard.press(key)
  await select(page, 'Words')
  for (const key of ['Control+b', 'Backspace', 'Control+z']) await page.keyboard.press(key)
  await review(page)
  await call(page, 'saved')
  await expect.poll(async () => (await readRows(page, 'summary')).length).toBe(2)
  const profile = { rows: await readRows(page), items: await page.evaluate(() => ({ ...localStorage })) }
  return {
    'profile.json': `${rowsToJson(profile)}\n`,
    'harbour.stet': await exported(page, 'stet'),
    'harbour.md': await markdownOf(page),
  }
}
