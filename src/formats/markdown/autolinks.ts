import { appendRun, type Link, type Run } from '../../model/inline.ts'

/** A link that Markdown makes of a bare address, and that is written back without brackets. */
export interface BareLink extends Link {
  bare?: true
}

/** Text without one of these holds no bare address. */
export const ADDRESS_HINT = /:\/\/|www\.|@/

/** Patterns for how a web address begins, and for the characters that end one. */
export const WEB_START = String.raw`(?:(?<![A-Za-z])(?:https?|ftp):\/\/|(?<![^\s*_~(])www\.)(?=[\p{L}\p{N}])`
export const WEB_END = String.raw`\s<\uFFFC，。、；：！？（）`

const WEB = `${WEB_START}[^${WEB_END}]+`
const EMAIL = String.raw`(?<![\w.+/-])[\w.+-]+@[\w-]+\.[\w.-]+`
const ADDRESS = new RegExp(`(${WEB})|${EMAIL}`, 'gu')

/** Drops what GitHub takes to belong to the sentence: final punctuation, an unmatched `)`, an entity. */
export function trimAddress(address: string): string {
  let unmatched = address.split(')').length - address.split('(').length
  let end = address.length
  while (end > 0) {
    const last = address[end - 1]!
    const entity = last === ';' && /&[a-z\d]+;$/i.exec(address.slice(Math.max(end - 34, 0), end))
    if (entity) end -= entity[0].length
    else if ('?!.,:;*_~\'"'.includes(last) || (last === ')' && unmatched-- > 0)) end--
    else break
  }
  return address.slice(0, end)
}

function linkIn([found, web]: RegExpExecArray): { text: string; href: string } | undefined {
  if (web) {
    const text = trimAddress(web)
    return { text, href: text.startsWith('www.') ? `http://${text}` : text }
  }
  const text = found.replace(/(?<!\.)\.+$/, '')
  return /@.+\..*[a-z\d]$/i.test(text) ? { text, href: `mailto:${text}` } : undefined
}

function firstAddress(text: string): { index: number; text: string; href: string } | undefined {
  for (const match of text.matchAll(ADDRESS)) {
    const found = linkIn(match)
    if (found) return { ...found, index: match.index }
  }
  return undefined
}

/** Makes links of the web and e-mail addresses in unlinked text, by GitHub's rules. A second pass finds no more. */
export function linkAddresses(runs: readonly Run[]): Run[] {
  const linked: Run[] = []
  for (const { text, marks } of runs) {
    const isOpen = !marks.link && !marks.code && !marks.math && !marks.html && ADDRESS_HINT.test(text)
    let rest = text
    for (let found; isOpen && (found = firstAddress(rest)); rest = rest.slice(found.index + found.text.length)) {
      const link: BareLink = { href: found.href, bare: true }
      appendRun(linked, rest.slice(0, found.index), marks)
      appendRun(linked, found.text, { ...marks, link })
    }
    appendRun(linked, rest, marks)
  }
  return linked
}
