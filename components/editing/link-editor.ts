import { html, type TemplateResult } from 'lit'
import ExternalLink from 'lucide/dist/esm/icons/external-link.mjs'
import Hash from 'lucide/dist/esm/icons/hash.mjs'
import LinkIcon from 'lucide/dist/esm/icons/link.mjs'
import Unlink from 'lucide/dist/esm/icons/link-broken.mjs'
import { outlineOf } from '../../src/app/outline.ts'
import { insertText } from '../../src/document/commands/text.ts'
import { activeMarks, markAround, setLink } from '../../src/editor/actions/marks.ts'
import { openLink } from '../../src/editor/links.ts'
import { plain } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { isEmpty } from '../../src/model/range.ts'
import { icon } from '../ui/icon.ts'
import type { Editing } from './editing.ts'
import { filtered } from './filter.ts'
import { holdSelection } from './highlight.ts'
import { addressFrom } from './operations/addresses.ts'
import type { Option } from './options.ts'
import { openPicker } from './picker.ts'
import { selectionRect } from './places.ts'

/** Links the selection, changes the link at the caret, or adds a new one: to an address or to a heading. */
export function editLink(editing: Editing, typed: string): void {
  const { session, surface, doc, page } = editing
  const range = surface.range()
  const existing = isEmpty(range) ? markAround(doc, range.from, 'link')?.marks.link : activeMarks(surface).link
  const headings = outlineOf(session).now()

  const link = (href: string, words: string): void => {
    surface.focus()
    if (existing || !isEmpty(range))
      setLink(surface, href === existing?.href ? existing : { href, title: existing?.title })
    else
      surface.run(() => insertText(doc, surface.range().to, plain(words, { ...surface.typingMarks, link: { href } })))
  }
  const headingOptions = (query: string): Option[] => {
    const named = headings.filter(({ slug }) => slug).map(({ text, slug }) => ({ title: text, keywords: slug }))
    return filtered(named, query.replace(/^#/, ''), { anywhere: true }).map(({ title, keywords: slug }) => ({
      title,
      icon: Hash,
      group: 'Headings',
      run: () => link(`#${slug}`, title),
    }))
  }
  const options = (query: string): Option[] | string => {
    const found = headingOptions(query)
    try {
      const href = addressFrom(query)
      const address = href ? [{ title: href, icon: LinkIcon, run: () => link(href, query.trim()) }] : []
      const all = query.startsWith('#') ? [...found, ...address] : [...address, ...found]
      return all.length > 0 || !query ? all : 'Type an address, such as example.com, or the name of a heading.'
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return found.length > 0 ? found : error.message
    }
  }
  const action = (label: string, shape: typeof Unlink, run: () => unknown): TemplateResult =>
    html`<button class="stet-button stet-quiet stet-small" @click=${() => (popover.close(), surface.focus(), run())}>
      ${icon(shape, 14)} ${label}
    </button>`
  const footer = existing && [
    action('Open link', ExternalLink, () => openLink(surface, existing.href)),
    action('Remove link', Unlink, () => setLink(surface, null)),
  ]

  surface.reveal(range.to)
  const popover = openPicker(
    { anchor: () => selectionRect(editing), owner: page, label: 'Link', onClose: holdSelection(editing) },
    {
      label: 'Address or heading',
      placeholder: headings.length > 0 ? 'Paste an address or pick a heading' : 'Paste an address',
      value: typed || existing?.href,
      selected: !typed,
      waits: true,
      options,
      footer,
    },
  )
}
