/** The small pieces of wording that cards, the bar and the timeline share. */
import { html, nothing, type TemplateResult } from 'lit'
import Bot from 'lucide/dist/esm/icons/bot.mjs'
import type { Author, BlockShape, Container } from '../../src/model/block.ts'
import { icon } from '../ui/icon.ts'

export const nameOf = ({ name, source }: Author): string => (source === 'agent' ? `${name} (agent)` : name)

/** An agent always carries its badge, whatever name it gives. */
export function authorLabel({ name, source }: Author): TemplateResult {
  const badge = html`<span class="stet-badge" role="img" aria-label="Agent" title="Agent">${icon(Bot, 13)}</span>`
  return html`<span class="stet-author">${source === 'agent' ? badge : nothing}<bdi title=${name}>${name}</bdi></span>`
}

export function timeLabel(at: number): TemplateResult | typeof nothing {
  const [date, now] = [new Date(at), new Date()]
  if (!at || Number.isNaN(date.getTime())) return nothing
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric'
  const text =
    date.toDateString() === now.toDateString()
      ? date.toLocaleTimeString(undefined, { timeStyle: 'short' })
      : date.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year })
  return html`<time class="stet-hint" datetime=${date.toISOString()} title=${date.toLocaleString()}>${text}</time>`
}

function containerName({ kind, checked, callout, label }: Container): string {
  if (checked !== undefined) return checked ? 'ticked to-do' : 'to-do'
  if (kind === 'footnote') return `footnote ${label}`
  return callout ? `${callout} callout` : { quote: 'quote', bullet: 'bullet', ordered: 'numbered item' }[kind]
}

const TYPE_NAMES: Record<string, string> = {
  row: 'table row',
  math: 'maths',
  pagebreak: 'page break',
  definition: 'link definition',
  raw: 'source',
}

/** What kind of block this is, such as "heading 2" or "code (js) in quote". */
export function shapeName({ type, level, language, label, path }: BlockShape): string {
  const own = [TYPE_NAMES[type] ?? type, level, language && `(${language})`, label && `[${label}]`]
    .filter(Boolean)
    .join(' ')
  const names = [own, ...path.map(containerName).reverse()]
  return names.slice(type === 'paragraph' && path.length > 0 ? 1 : 0).join(' in ')
}
