import { LineBreaker } from 'linebreak'

export const BREAK = { never: 0, may: 1, must: 2 } as const

const [SPACE, COMMA, FULL_STOP] = [...' ,.'].map((character) => character.charCodeAt(0))

let thaiWords: Intl.Segmenter | undefined

const isAsciiLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122

function addUnicodeBreaks(text: string, offset: number, breaks: Uint8Array): void {
  const breaker = new LineBreaker(text)
  for (let next; (next = breaker.nextBreak());) breaks[offset + next.position] = next.required ? BREAK.must : BREAK.may
  if (!/[\u0E00-\u0E7F\uAC00-\uD7A3]/.test(text)) return
  // Thai has no spaces between its words, while Korean reads best broken only at its spaces.
  for (const { 0: run, index } of text.matchAll(/[\u0E00-\u0E7F]{2,2000}/g)) {
    thaiWords ??= new Intl.Segmenter('th', { granularity: 'word' })
    for (const word of thaiWords.segment(run)) if (word.index > 0) breaks[offset + index + word.index] = BREAK.may
  }
  for (const { index } of text.matchAll(/[\w\uAC00-\uD7A3](?=[\uAC00-\uD7A3])/g))
    breaks[offset + index + 1] = BREAK.never
}

/**
 * For each offset, whether a line may end before it. A single space between a plain word and a letter is always a
 * break, which no rule looks across, so Unicode's rules are applied only to the stretches between that hold more.
 */
export function breaksIn(text: string): Uint8Array {
  const breaks = new Uint8Array(text.length + 1)
  let start = 0
  let isPlain = true
  let endsPlainly = false
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === SPACE && endsPlainly && at + 1 < text.length && isAsciiLetter(text.charCodeAt(at + 1))) {
      if (!isPlain) addUnicodeBreaks(text.slice(start, at + 1), start, breaks)
      start = at + 1
      breaks[start] = BREAK.may
      isPlain = true
    } else {
      endsPlainly = isAsciiLetter(code) || code === COMMA || code === FULL_STOP
      isPlain &&= endsPlainly
    }
  }
  if (isPlain) breaks[text.length] = BREAK.may
  else addUnicodeBreaks(text.slice(start), start, breaks)
  return breaks
}
