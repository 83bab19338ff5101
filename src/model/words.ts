/** A word is a run of letters and digits, or one character of a script that is written without spaces. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_])+`
const WORD = `[${UNSPACED}]|${LETTERS}(?:['’.-]${LETTERS})*`
const WORDS = new RegExp(WORD, 'gu')
const TOKENS = new RegExp(`${WORD}|[^]`, 'gu')

export function countWords(text: string): number {
  return text.match(WORDS)?.length ?? 0
}

/** The text as words and the single characters between them. */
export function tokensOf(text: string): string[] {
  return text.match(TOKENS) ?? []
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`
}
