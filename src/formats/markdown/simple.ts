// Most text is simple: it has no special character, and single marks on whole words. It is read and written here
// several times faster than by the general route, which a property test holds to the same result.
import { NO_MARKS, type Marks, type Run } from '../../model/inline.ts'
import type { Setting } from './spell-inline.ts'
import type { Style } from './style.ts'

const SYNTAX = /[\n$&*<[\\_`~]/g
const WORDS = String.raw`[A-Za-z\d](?:[A-Za-z\d ]*[A-Za-z\d])?`
const MARKED = new RegExp(
  String.raw`(?<![^ ])(?:(\*\*?|\x60)(${WORDS})\1|\[(${WORDS})\]\(([\w/.:#?=%+-]+)\))(?![^ .,;:])`,
  'y',
)
const MARKS: Record<string, Marks> = {
  '*': Object.freeze({ italic: true }),
  '**': Object.freeze({ bold: true }),
  '`': Object.freeze({ code: true }),
}

/** The runs of simple text. Undefined for any other. */
export function readSimple(source: string): Run[] | undefined {
  const runs: Run[] = []
  let at = 0
  for (SYNTAX.lastIndex = 0; SYNTAX.test(source); SYNTAX.lastIndex = at) {
    MARKED.lastIndex = SYNTAX.lastIndex - 1
    const match = MARKED.exec(source)
    if (!match) return undefined
    if (match.index > at) runs.push({ text: source.slice(at, match.index), marks: NO_MARKS })
    if (match[1]) runs.push({ text: match[2]!, marks: MARKS[match[1]]! })
    else runs.push({ text: match[3]!, marks: { link: { href: match[4]! } } })
    at = MARKED.lastIndex
  }
  if (at < source.length) runs.push({ text: source.slice(at), marks: NO_MARKS })
  return runs
}

const DOUBTFUL = /[\n\r$&*<@[\\\]_`~]|:\/\/|www\./
const PLAIN_ADDRESS = /^[\w/.:#?=%+-]*$/
const PLAIN_CODE = /^(?! )[^`\r\n]+(?<! )$/
const WORD_EDGES = /^[\p{L}\p{N}](?:.*[\p{L}\p{N}])?$/u

/** The Markdown of simple text, which needs no escapes and no reading back. Undefined for any other. */
export function writeSimple(runs: readonly Run[], setting: Setting, style: Style): string | undefined {
  let result = ''
  for (let index = 0; index < runs.length; index++) {
    const { text, marks } = runs[index]!
    const [mark, another] = Object.keys(marks)
    if (marks.code && !another && PLAIN_CODE.test(text) && !runs[index - 1]?.marks.code) {
      result += `\`${text}\``
      continue
    }
    if (DOUBTFUL.test(text)) return undefined
    if (mark === undefined) {
      if (index === 0 && setting === 'paragraph' && !/^\p{L}/u.test(text)) return undefined
      if ((index === 0 && !text[0]?.trim()) || (index === runs.length - 1 && !text.at(-1)?.trim())) return undefined
      result += text
      continue
    }
    const [before, after] = [runs[index - 1]?.text.at(-1) ?? ' ', runs[index + 1]?.text[0] ?? ' ']
    if (another || !' ('.includes(before) || !' .,;:!?)'.includes(after) || !WORD_EDGES.test(text)) return undefined
    if (mark === 'bold' || mark === 'italic') result += style[mark] + text + style[mark]
    else if (marks.link && !marks.link.title && PLAIN_ADDRESS.test(marks.link.href)) {
      result += `[${text}](${marks.link.href})`
    } else return undefined
  }
  return result
}
