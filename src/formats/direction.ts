const FIRST_LETTER = /[\p{L}\u200E\u200F]/u
const RIGHT_TO_LEFT = /[\u0590-\u08FF\u200F\uFB1D-\uFDFF\uFE70-\uFEFC]/

/** Whether the first letter is one of a script that runs from right to left; undefined for text without a letter. */
export function isRightToLeft(text: string): boolean | undefined {
  const letter = FIRST_LETTER.exec(text)?.[0]
  return letter === undefined ? undefined : RIGHT_TO_LEFT.test(letter)
}
