import { insertText, replaceText } from '../../src/document/commands/text.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain } from '../../src/model/inline.ts'
import { Review } from '../../src/review/review.ts'
import { find, open, replicas } from '../support/documents.ts'

export const AGENT = { name: 'Editor', source: 'agent' }
export const OTHER_AGENT = { name: 'Checker', source: 'agent' }
export const WRITER = { name: 'Writer', source: 'human' }

/** A document with its review, and short ways to do what the tests do most. */
export function reviewing(doc) {
  const review = new Review(doc)
  const { comments, suggestions } = review
  const blockOf = (words) => find(doc, words).from.block
  return {
    doc,
    review,
    comments,
    suggestions,
    blockOf,
    replace: (words, text) => ({ op: 'replace', range: find(doc, words), content: text ? [paragraph(text)] : [] }),
    rewrite: (words, ...texts) => ({ op: 'rewrite', block: blockOf(words), content: texts.map(paragraph) }),
    insert: (words, ...texts) => ({ op: 'insert', after: words && blockOf(words), content: texts.map(paragraph) }),
    /** Returns the ids of the changes. */
    propose: (...edits) => suggestions.get(suggestions.propose(AGENT, edits).id).changes.map(({ id }) => id),
    accept: (...ids) => suggestions.accept(ids, WRITER),
    reject: (...ids) => suggestions.reject(ids, WRITER),
    state: (id) => suggestions.change(id).state,
    typeAfter: (words, text) => insertText(doc, find(doc, words).to, plain(text)),
    retype(words, text) {
      const { from, to } = find(doc, words)
      replaceText(doc, from.block, from.offset, to.offset, plain(text))
    },
    wordsOf: (id) => comments.get(id).ranges.map(({ from, to }) => doc.text(from.block).slice(from.offset, to.offset)),
  }
}

export const alone = (...blocks) => reviewing(open(...blocks))

export const together = (clients, ...blocks) => replicas(clients, ...blocks).map(reviewing)
