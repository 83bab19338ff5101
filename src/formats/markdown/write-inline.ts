import { sameValue, textOf, type Run } from '../../model/inline.ts'
import { SPECIALS } from './escape.ts'
import { readInline } from './read-inline.ts'
import { comparable, settle, withoutLoneSpaces } from './settle.ts'
import { writeSimple } from './simple.ts'
import { spellInline, type Setting, type Spelling } from './spell-inline.ts'
import type { Context } from './style.ts'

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
