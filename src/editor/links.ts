import type { StetDocument } from '../document/document.ts'
import { isSafeLink } from '../model/address.ts'
import type { BlockId } from '../model/block.ts'
import type { Surface } from './surface.ts'

/** Opens an address in a new tab, or goes to the heading that `#name` stands for. */
export async function openLink(surface: Surface, href: string): Promise<void> {
  if (!href.startsWith('#')) return void (isSafeLink(href) && open(href, '_blank', 'noopener,noreferrer'))
  const { doc } = surface
  const { headingFinder, headingsOf } = await import('../model/headings.ts')
  const headings = doc.ids().flatMap((id) => (doc.shape(id)!.type === 'heading' ? doc.block(id)! : []))
  const heading = headingFinder(headingsOf(headings))(href)
  if (!heading) return surface.host.notify('No heading in this document has that name.')
  surface.select({ block: heading.id, offset: 0 })
}

function footnoteBlock(doc: StetDocument, label: string): BlockId | undefined {
  return doc
    .ids()
    .find((id) => doc.shape(id)!.path.some((container) => container.label?.toLowerCase() === label.toLowerCase()))
}

/** Ctrl+click follows a link, and a click on a footnote's number goes to its text. */
export function followLink(surface: Surface, { target, ctrlKey, metaKey }: MouseEvent): boolean {
  if (!(target instanceof Element)) return false
  const label = target.closest<HTMLElement>('.stet-footnote')?.dataset.label
  const note = label && footnoteBlock(surface.doc, label)
  const href = (ctrlKey || metaKey) && target.closest('a')?.getAttribute('href')
  if (note) surface.select(surface.doc.endOf(note))
  else if (href) void openLink(surface, href)
  return Boolean(note || href)
}
