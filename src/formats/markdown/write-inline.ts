import { sameValue, textOf, type Run } from '../../model/inline.ts'
import { SPECIALS } from './escape.ts'
import { readInline } from './read-inline.ts'
import { comparable, settle, withoutLoneSpaces } from './settle.ts'
import { spellInline, type Setting, type Spelling } from './spell-inline.ts'
import type { Context, Style } from './style.ts'

const DOUBTFUL = /[\n\r$&*<@[\\\]_`~]|:\/\/|www\./
const PLAIN_ADDRESS = /^[\w/.:#?=%+-]*$/
const WORD_EDGES = /^[\p{L}\p{N}](?:.*[\p{L}\p{N}])?$/u

/** Most text has no special character and single marks on whole words. That needs no reading back. */
function writeSimple(runs: readonly Run[], setting: Setting, style: Style): string | undefined {
  let result = ''
  for (let index = 0; index < runs.length; index++) {
    const { text, marks } = runs[index]!
    if (DOUBTFUL.test(text)) return undefined
    const [mark, another] = Object.keys(marks)
    if (mark === undefined) {
      if (index === 0 && setting === 'paragraph' && !/^\p{L}/u.test(text)) return undefined
      if ((index === 0 && !text[0]?.trim()) || (index === runs.length - 1 && !text.at(-1)?.trim())) return undefined
      result += text
      continue
    }
    const [before, after] = [runs[index - 1]?.text.at(-1) ?? ' ', runs[index + 1]?.text[0] ?? ' ']
    if (another || before !== ' ' || !' .,;:'.includes(after) || !WORD_EDGES.test(text)) return undefined
    if (mark === 'bold' || mark === 'italic') result += style[mark] + text + style[mark]
    else if (mark === 'code') result += `\`${text}\``
    else if (marks.link && !marks.link.title && PLAIN_ADDRESS.test(marks.link.href)) {
      result += `[${text}](${marks.link.href})`
    } else return undefined
  }
  return result
}

/** From the most natural to the surest. */
const FORMS: readonly Omit<Spelling, 'specials'>[] = [
  {},
  { explicit: true },
  { tags: true },
  { explicit: true, tags: true },
  { explicit: true, tags: true, literal: true },
]

/** Writes text in the plainest spelling that reads back the same, escaping only the characters that need it. */
export function writeInline(runs: readonly Run[], setting: Setting, { style, scope }: Context): string {
  if (setting !== 'amid') runs = withoutLoneSpaces(runs)
  const simple = writeSimple(runs, setting, style)
  if (simple !== undefined) return simple

  const settled = settle(runs)
  const expected = comparable(settled)
  const attempt = (spelling: Spelling): string | undefined => {
    const written = spellInline(settled, setting, style, spelling)
    const read = readInline(written, scope())
    return sameValue(read, settled) || sameValue(comparable(read), expected) ? written : undefined
  }
  const text = textOf(settled).replaceAll(']', '[')
  const present = [...SPECIALS].filter((special) => text.includes(special))
  for (const form of FORMS) {
    const bare = attempt({ ...form, specials: '' })
    if (bare !== undefined) return bare
    let specials = present.join('')
    let best = specials ? attempt({ ...form, specials }) : undefined
    if (best === undefined) continue
    for (const special of present.length > 1 ? present : []) {
      const fewer = specials.replace(special, '')
      const written = attempt({ ...form, specials: fewer })
      if (written !== undefined) [best, specials] = [written, fewer]
    }
    return best
  }
  // Some marks have no form at all, such as HTML that is no longer a tag. The words are what matters.
  const sure = FORMS.map((form) => spellInline(settled, setting, style, { ...form, specials: SPECIALS }))
  return sure.find((written) => textOf(readInline(written, scope())) === textOf(settled)) ?? sure.at(-1)!
}
