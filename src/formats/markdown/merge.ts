import { diffSequences, type Hunk } from '../../model/diff.ts'
import { tokensOf } from '../../model/words.ts'
import { EMBEDDED_IMAGE } from './lines.ts'

/** The end of a line of running text, with the white space and quote marks around it. */
const LINE_END = /(?:(?<![ \t])[ \t]+|\\)?(?:\r\n?|\n)[ \t>]*/
const WHOLE = new RegExp(`(${LINE_END.source}|${EMBEDDED_IMAGE.source})`)

function isLineBreak(lineEnd: string): boolean {
  return /^\\| {2}[\r\n]/.test(lineEnd)
}

/** The words and other characters of the text, and what each one means: a wrapped line's end is a space. */
function split(text: string): { tokens: string[]; keys: string[] } {
  const tokens = text.split(WHOLE).flatMap((part, index) => (index % 2 ? [part] : tokensOf(part)))
  return { tokens, keys: tokens.map((token) => (/[\r\n]/.test(token) ? (isLineBreak(token) ? '\n' : ' ') : token)) }
}

/**
 * Makes in `source` the changes that turn `before` into `after`. `before` is the same text as `source` in our own
 * spelling, so wherever nothing changed the file keeps its wrapping, escapes and reference links.
 */
export function mergeInto(source: string, before: string, after: string): string {
  const [file, base, next] = [split(source), split(before), split(after)]
  const spellings = diffSequences(base.keys, file.keys)
  const edits = diffSequences(base.keys, next.keys)
  const growth = ({ from, to, newFrom, newTo }: Hunk): number => newTo - newFrom - (to - from)

  let result = ''
  let [copied, fileShift, nextShift, spelling, edit] = [0, 0, 0, 0, 0]
  while (edit < edits.length) {
    let { from, to } = edits[edit]!
    while (spellings[spelling] && spellings[spelling]!.to <= from) fileShift += growth(spellings[spelling++]!)
    from = Math.min(from, spellings[spelling]?.from ?? from)
    const [fileFrom, nextFrom] = [from + fileShift, from + nextShift]
    // An edit that touches a stretch which the file spells differently replaces all of that stretch.
    for (let grew = true; grew;) {
      const [ours, theirs] = [edits[edit], spellings[spelling]]
      if (ours && ours.from <= to) [to, nextShift, edit] = [Math.max(to, ours.to), nextShift + growth(ours), edit + 1]
      else if (theirs && theirs.from < to) {
        ;[to, fileShift, spelling] = [Math.max(to, theirs.to), fileShift + growth(theirs), spelling + 1]
      } else grew = false
    }
    const replaced = file.tokens.slice(fileFrom, to + fileShift)
    const added = next.tokens.slice(nextFrom, to + nextShift)
    result += file.tokens.slice(copied, fileFrom).join('')
    copied = to + fileShift
    result += keepWrap(replaced, added, fileFrom === 0 || copied === file.tokens.length)
  }
  return result + file.tokens.slice(copied).join('')
}

/** Words replaced across the end of a line would join two lines, so the line end takes the place of a nearby space. */
function keepWrap(replaced: readonly string[], added: string[], isAtEdge: boolean): string {
  const at = replaced.findIndex((token) => /[\r\n]/.test(token) && !isLineBreak(token))
  const space = at < 0 || isAtEdge ? -1 : added.indexOf(' ', Math.min(at, added.lastIndexOf(' ')))
  if (space >= 0) added[space] = replaced[at]!
  return added.join('')
}
