import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { planEdits } from '../../src/agent/edits/plan.ts'
import { rewritten } from '../../src/agent/edits/whole.ts'
import { sameContent } from '../../src/model/block.ts'
import { cursorIn, desk } from '../agent/desk.ts'

const folder = join(process.env.STET_CORPUS, 'markdown')

/** The translation kept a link to an English heading. */
const DEAD_LINKS = { 'command-line-zh.md': ['#one-liners'] }
/** The logo in this one is an `<img>` without `alt`. */
const NO_ALT = 'axios-readme.md'

describe.each(readdirSync(folder))('%s', (name) => {
  const markdown = readFileSync(join(folder, name), 'utf8')

  it('comes in pages that hold every block', async () => {
    const { call, doc } = desk(markdown)
    const ids = new Set()
    let cursor
    do {
      const page = await call('get_document_state', { cursor })
      expect(page.length).toBeLessThanOrEqual(8000)
      for (const [, id] of page.matchAll(/^\[(b\w+)\]/gm)) ids.add(id)
      cursor = cursorIn(page)
    } while (cursor)
    expect([...ids]).toEqual(doc.ids())
  })

  it('has blocks whose Markdown, sent back as it was shown, changes nothing', () => {
    const { can, doc } = desk(markdown)
    const altered = [...doc.blocks()].flatMap((block) => {
      const shown = can.read.markdown(block.id)
      const [first, ...rest] = block.runs.length > 0 ? rewritten(can, block, shown) : [block]
      return rest.length === 0 && sameContent(first, block) ? [] : [shown]
    })
    expect(altered).toEqual([])
  })

  it('has blocks in which any few words, copied from the Markdown, can be replaced', () => {
    const { can, doc } = desk(markdown)
    const refused = doc.ids(0, 600).flatMap((blockId, at) => {
      const words = can.read.markdown(blockId).split(' ')
      const quote = words.slice(at % words.length, (at % words.length) + 4).join(' ')
      if (!/\p{L}/u.test(quote)) return []
      try {
        planEdits(can, [{ op: 'replace', blockId, quote, occurrence: 1, text: quote.replace(/\p{L}/u, 'Ω') }], true)
        return []
      } catch (error) {
        return [[quote, error.message]]
      }
    })
    expect(refused).toEqual([])
  })

  it('raises no false alarm', async () => {
    const text = await desk(markdown).call('check_document')
    const tokens = new MarkdownIt({ html: true }).parse(markdown.replace(/^---\n[^]*?\n---\n/, ''), {})
    const levels = tokens.filter(({ type }) => type === 'heading_open').map(({ tag }) => Number(tag[1]))
    const skips = levels.filter((level, at) => level > levels[at - 1] + 1)
    const defects = text.split('§ Headings')[0].match(/^ {2}[a-z ]+(?= (?:at|in) \[)/gm) ?? []
    expect(defects.map((defect) => defect.trim())).toEqual([
      ...(DEAD_LINKS[name] ?? []).map(() => 'dead link'),
      ...skips.map(() => 'skipped heading level'),
      ...(name === NO_ALT ? ['image without alt text'] : []),
    ])
    for (const href of DEAD_LINKS[name] ?? []) expect(text).toContain(href)
  })
})
