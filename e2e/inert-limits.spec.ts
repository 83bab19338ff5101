import { randomBytes } from 'node:crypto'
import { zipSync } from 'fflate'
import { launchOptions } from '../scripts/browser.mjs'
import { isSoak, report } from '../soak/size.ts'
import { blockWith, callTool, tool } from '../soak/support.ts'
import { LIMITS } from '../src/model/limits.ts'
import { docx, p, r } from '../tests/docx/support.ts'
import { expect, markdownOf, open, test } from './support.ts'

const HEAP_MB = 512
const options = launchOptions()
test.use({ launchOptions: { ...options, args: [...options.args, `--js-flags=--max-old-space-size=${HEAP_MB}`] } })

/** A small zip whose one file says that it unpacks to more than the limit. */
function swollen(name) {
  const zip = Buffer.from(zipSync({ [name]: randomBytes(500_000) }))
  zip.writeUInt32LE(LIMITS.unpackedBytes + 1, zip.lastIndexOf('PK\x01\x02') + 24)
  zip.writeUInt32LE(LIMITS.unpackedBytes + 1, 22)
  return new Uint8Array(zip)
}

const over = (limit, piece) => [piece, LIMITS[limit] + 1]
const cell = `<w:tc>${p('')}</w:tc>`

/** For each file name, a function that gives its parts. A part is bytes, text, or text and how often it repeats. */
const FILES = {
  'large.md': () => [over('fileBytes', 'a')],
  'blocks.md': () => [over('blocks', 'a\n\n')],
  'items.md': () => [over('blocks', '- a\n')],
  'long-block.md': () => [over('blockCharacters', 'a')],
  'long-marked-block.md': () => [over('blockCharacters', '*a* ')],
  'long-code.md': () => ['```\n', over('blockCharacters', 'a\n')],
  'quotes.md': () => [['> ', 100_000], 'a'],
  'lists.md': () => [['- ', 100_000], 'a'],
  'columns.md': () => [over('tableColumns', '|a'), '\n', over('tableColumns', '|-')],
  'rows.md': () => ['|a|\n|-|\n', over('tableRows', '|a|\n'), '|a|\n'],
  'blocks.html': () => [over('blocks', '<p>a</p>')],
  'long-block.html': () => ['<p>', over('blockCharacters', 'a')],
  'huge-block.html': () => ['<p>', ['a', 20_000_000]],
  'nested.html': () => [['<blockquote>', 100_000], 'a'],
  'tags.html': () => [['<br>', 5_000_001]],
  'columns.html': () => ['<table><tr>', over('tableColumns', '<td>a')],
  'rows.html': () => ['<table>', over('tableRows', '<tr><td>a')],
  'swollen.docx': () => [swollen('word/document.xml')],
  'blocks.docx': () => [docx('<w:p><w:r><w:t>a</w:t></w:r></w:p>'.repeat(LIMITS.blocks + 1))],
  'long-block.docx': () => [docx(p(r('a'.repeat(LIMITS.blockCharacters + 1))))],
  'columns.docx': () => [docx(`<w:tbl><w:tr>${cell.repeat(LIMITS.tableColumns + 1)}</w:tr></w:tbl>`)],
  'swollen.stet': () => [swollen('stet.json')],
}

/** Runs `work`. In the long form, it may take no more than a second. */
async function promptly(what, work) {
  const start = performance.now()
  const result = await work()
  const seconds = (performance.now() - start) / 1000
  report(`${what}: ${Math.round(seconds * 1000)} ms`)
  if (isSoak) expect.soft(seconds, what).toBeLessThan(1)
  return result
}

test(`a file past a limit is refused with its cause, in a heap of ${HEAP_MB} MB, and changes nothing`, async ({
  page,
}) => {
  await open(page, 'Kept\n')
  for (const [name, parts] of Object.entries(FILES)) {
    const file = await page.evaluateHandle(
      ([name, parts]) =>
        new File(
          parts.map((part) => (Array.isArray(part) ? part[0].repeat(part[1]) : part)),
          name,
        ),
      [name, parts()],
    )
    const answer = await promptly(name, () =>
      file.evaluate((file) =>
        document
          .querySelector('stet-editor')
          .importFile(file)
          .then(() => 'imported', String),
      ),
    )
    expect.soft(answer, name).toMatch(/^Refusal: .*limit/)
    await file.dispose()
  }
  expect(await markdownOf(page)).toBe('Kept\n')
})

test('a tool call past a limit is refused, and leaves nothing', async ({ page }) => {
  await open(page, 'Kept\n')
  const blockId = await blockWith(page, 'Kept')
  for (const [what, name, input] of [
    ['long tool input', 'add_comment', { blockId, text: 'a'.repeat(LIMITS.toolInputCharacters) }],
    ['nested tool input', 'insert_block', { text: `${'> '.repeat(50_000)}a` }],
  ]) {
    const { text, isError } = await promptly(what, () => callTool(page, name, input))
    expect([isError, text]).toEqual([true, expect.stringContaining('limit')])
  }
  expect(await tool(page, 'get_document_state')).not.toMatch(/\[[cs]\w+\]/)
})
