import { ATOM, CELL } from '../../model/inline.ts'

export interface Query {
  text: string
  matchCase?: boolean
  wholeWord?: boolean
}

/** Offsets in one block's text. */
export interface Match {
  from: number
  to: number
}

/** Gives the matches in a text, in order. They never overlap. */
export type Matcher = (text: string) => Match[]

/** A letter of a script that puts spaces between words. In the others, a word may end anywhere. */
const WORD_CHARACTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_]`
const STARTS_WORD = new RegExp(`^${WORD_CHARACTER}`, 'u')
const ENDS_WORD = new RegExp(`${WORD_CHARACTER}$`, 'u')
const NO_ACCENT_FOLLOWS = String.raw`(?![\u0300-\u036f])`

/** What the keyboard's character also finds. */
const LOOKALIKES: Record<string, string> = { ' ': '[ \u00A0\u202F]', "'": "['‘’]", '"': '["“”]' }

function patternOf(character: string): string {
  const decomposed = character.normalize('NFD')
  const composed = character.normalize('NFC')
  const forms = [...new Set([character, composed, decomposed])].map((form) =>
    form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'),
  )
  return LOOKALIKES[character] ?? (forms.length > 1 ? `(?:${forms.join('|')})` : forms[0]!)
}

/** The query is literal text. It finds an accented letter in either Unicode form, and never an image or a cell's edge. */
export function matcherFor({ text: words, matchCase, wholeWord }: Query): Matcher {
  if (!words || words.includes(ATOM) || words.includes(CELL) || !words.isWellFormed()) return () => []
  const pattern = new RegExp(
    (wholeWord && STARTS_WORD.test(words) ? `(?<!${WORD_CHARACTER})` : '') +
      words
        .match(/[^]\p{M}*/gu)!
        .map(patternOf)
        .join('') +
      (wholeWord && ENDS_WORD.test(words) ? `(?!${WORD_CHARACTER})` : NO_ACCENT_FOLLOWS),
    matchCase ? 'gu' : 'giu',
  )
  return (text) => {
    const matches: Match[] = []
    for (let found; (found = pattern.exec(text));) matches.push({ from: found.index, to: pattern.lastIndex })
    return matches
  }
}
