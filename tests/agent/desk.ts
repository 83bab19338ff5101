import { expect, onTestFinished } from 'vitest'
import { HANDLERS } from '../../src/agent/handlers/index.ts'
import { Registry } from '../../src/agent/registry.ts'
import { buildCapability } from '../../src/app/capability/build.ts'
import { Outline } from '../../src/app/outline.ts'
import { WordCount } from '../../src/app/word-count.ts'
import { replaceText } from '../../src/document/commands/text.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { plain } from '../../src/model/inline.ts'
import { Review } from '../../src/review/review.ts'
import { fill, find, replica } from '../support/documents.ts'

export const ADA = { name: 'Ada', source: 'human' }

export const revisionIn = (text) => /^revision: (\S+)$/m.exec(text)[1]
export const cursorIn = (text) => /^next cursor: (\S+)$/m.exec(text)?.[1]
/** The id that a write names on its first line. */
export const madeIn = (text) => /\[(\w+)\]/.exec(text.split('\n')[0])[1]

export function documentOf(markdown) {
  const doc = replica()
  doc.setPerson({ id: 'ada', name: ADA.name })
  const { blocks } = parseMarkdown(markdown)
  for (let from = 0; from < blocks.length; from += 50_000) fill(doc, ...blocks.slice(from, from + 50_000))
  return doc
}

/** Stands in for the PDF worker, which needs a browser: every heading is on the first of two pages. */
function twoPages(doc, outline) {
  const measure = async () => ({ pageCount: 2, headingPages: new Map(outline.now().map(({ id }) => [id, 1])) })
  return {
    version: () => doc.fingerprint,
    measure,
    write: async () => ({ ...(await measure()), bytes: new Uint8Array() }),
    draw: async (_, page) => new Uint8Array([page]),
  }
}

/** A document, from Markdown or as it is, with its writer on one side and an agent's tools on the other. */
export function desk(source, { access = 'suggest', pdf } = {}) {
  const doc = typeof source === 'string' ? documentOf(source) : source
  const [review, words, outline] = [new Review(doc), new WordCount(doc), new Outline(doc)]
  let selection = { from: doc.start, to: doc.start }
  const { can, close } = buildCapability({
    doc,
    review,
    words: () => words.now(),
    headings: () => outline.now(),
    selection: () => selection,
    pdf: { ...twoPages(doc, outline), ...pdf },
    show: { block() {}, exportCard: () => true },
  })
  onTestFinished(() => [words, outline, review, { close }].forEach((part) => part.close()))
  const registry = new Registry(async () => ({ can, handlers: HANDLERS }), access)
  const invoke = (name, input, options) => registry.invoke(name, input, { via: 'test', ...options })
  const expecting = (isError) => async (name, input) => {
    const result = await invoke(name, input)
    expect(result.isError ?? false, result.content[0].text).toBe(isError)
    return result.content[0].text
  }
  const call = expecting(false)
  return {
    doc,
    review,
    can,
    registry,
    invoke,
    /** The text of a call that must succeed. */
    call,
    /** The text of a call that must be refused. */
    refused: expecting(true),
    propose: async (...edits) => madeIn(await call('propose_edits', { edits })),
    revision: async () => revisionIn(await call('get_selection')),
    /** The block that holds these words. */
    id: (text) => find(doc, text).from.block,
    markdown: () => toMarkdown([...doc.blocks()]).trimEnd(),
    select: (range) => (selection = range),
    /** The writer types over some words. */
    type(old, text) {
      const { from, to } = find(doc, old)
      replaceText(doc, from.block, from.offset, to.offset, plain(text))
    },
    /** Resolves once a call is waiting. */
    waiting: () => new Promise((resolve) => registry.$waiting.subscribe((tools) => tools.length > 0 && resolve())),
  }
}
