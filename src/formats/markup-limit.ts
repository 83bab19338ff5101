import { checkLimit, LIMITS, Refusal } from '../model/limits.ts'

/** Each tag costs far more memory than its few bytes, so a small file of nothing but tags could exhaust it. */
const MOST_TAGS = 5_000_000

/** Refuses HTML or XML with too many tags, before it is parsed. */
export function checkTagCount(markup: string): void {
  let count = 0
  for (let at = markup.indexOf('<'); at >= 0; at = markup.indexOf('<', at + 1)) {
    if (++count > MOST_TAGS) throw new Refusal(`Too many tags: the limit is ${MOST_TAGS.toLocaleString('en')}.`)
  }
}

/** Counts the paragraphs, less one for each table cell, so that too many are refused before any is parsed. */
export function checkParagraphCount(markup: string): void {
  if (markup.length < LIMITS.blocks) return
  const endings = /<\/(?:\w+:)?(?:p|t[cdh])>/g
  let count = 0
  while (endings.test(markup)) count += markup[endings.lastIndex - 2] === 'p' ? 1 : -1
  checkLimit('blocks', count, 'blocks')
}
