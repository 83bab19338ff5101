/** The characters that can be inline syntax. */
export const SPECIALS = '\\`*_~[<&$'

const ENTITY_START = /&(?=#?\w+;)/g

/** Where each special character could be read as syntax. The ends of a run count, since markup may lie there. */
const IN_CONTEXT = new RegExp(
  [
    /\\(?![\p{L}\p{N} ])/u,
    /[`[$]/,
    /(?<! )[*~]|[*~](?! )/,
    /(?<![\p{L}\p{N} ])_|(?<= )_(?! )|(?<! )_(?![\p{L}\p{N}])/u,
    /<(?! )/,
    ENTITY_START,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
)

/** GitHub strikes text between single tildes too, so the first of such a pair is always escaped. */
const SINGLE_TILDE = /(?<![~\\])~(?=[^\s~](?:[^~]*[^\s~])?~(?!~))/g

export function entity(character: string): string {
  return `&#${character.codePointAt(0)};`
}

/** Escapes those of the `specials` that stand where they could be syntax. */
export function escapeText(text: string, specials: string): string {
  if (specials) text = text.replace(IN_CONTEXT, (found) => (specials.includes(found) ? `\\${found}` : found))
  return text.replace(SINGLE_TILDE, '\\~').replaceAll('\r', entity)
}

/** For places where only backslashes and entities are syntax: an address, a title, a fence's language. */
export function escapeLiteral(text: string): string {
  return text
    .replace(/\\(?![\p{L}\p{N}])/gu, '\\\\')
    .replace(ENTITY_START, '\\&')
    .replace(/[\r\n]/g, entity)
}

/** The `address "title"` of a link, an image or a definition. */
export function target(href: string, title?: string): string {
  let address = escapeLiteral(href)
  const needsBrackets = /^<|[()]|[^!-~\u0080-\uFFFF]/.test(address.replace(/\([^\s()]*\)/g, '_')) || (!href && title)
  if (needsBrackets) address = `<${address.replace(/[<>]/g, '\\$&')}>`
  return title ? `${address} "${escapeLiteral(title).replaceAll('"', '\\"')}"` : address
}

export const destination = (href: string, title?: string): string => `(${target(href, title)})`

const BLOCK_START = new RegExp(
  `^(?:${[
    /#{1,6}(?:[ \t]|$)|>|[-+*](?:[ \t]|$)/,
    // With a bullet before them, two dashes make a rule too.
    /(?:([-*_])(?:[ \t]*\1){2}[-*_ \t]*|--|\*\*)$/,
    /`{3,}[^`]*$|~~~|\$\$|\+\+\+$/,
    /\[[ xX]\](?:[ \t]|$)|\[!\w+\]\\?$/,
  ]
    .map(({ source }) => source)
    .join('|')})`,
)
/** Makes a heading or a table of the line above. */
const UNDERLINE = /^(?:=+[ \t]*$|(?=.*-)[-|:][-|: \t]*$)/

/** Escapes whatever would make a line of a paragraph open a block. */
export function escapeLineStart(line: string, index: number): string {
  if (/^\p{L}/u.test(line)) return line
  if (BLOCK_START.test(line) || (index > 0 && UNDERLINE.test(line))) return `\\${line}`
  return line.replace(/^\d{1,9}(?=[.)](?:[ \t]|$))|^\[(?:[^[\]\\]|\\.){1,999}\](?=:)/, '$&\\')
}

/** Markdown drops white space at the ends of a line, so it is written as an entity there. */
export function protectEdges(line: string): string {
  return line.replace(/^\s|\s$/g, (space) => (/[\v\u2028\u2029]/.test(space) ? space : entity(space)))
}

/** A label that `[^…]` can hold. */
export function footnoteLabel(label = ''): string {
  return label.replace(/[\s[\]]/g, '-') || '-'
}

/** A run of `character` that is longer than any in the text, and at least `least` long. */
export function fenceFor(text: string, character: string, least: number): string {
  let length = least
  for (const [run] of text.matchAll(new RegExp(`${character}+`, 'g'))) length = Math.max(length, run.length + 1)
  return character.repeat(length)
}
