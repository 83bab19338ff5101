import type { Capability, References } from '../../agent/capability.ts'
import { searchable } from '../../agent/fold.ts'
import { PAGE_CHARACTERS } from '../../agent/tools/index.ts'
import { authorOf } from '../../document/authorship.ts'
import type { StetDocument } from '../../document/document.ts'
import { blockToMarkdown } from '../../formats/markdown/serialize.ts'
import { isSource, titleOf, type BlockId } from '../../model/block.ts'
import { textOf } from '../../model/inline.ts'
import { sharedDepth } from '../../model/nesting.ts'
import { BlockCache } from '../block-cache.ts'

function referencesIn(doc: StetDocument, id: BlockId): References | undefined {
  // `blocks` does not keep what it builds, as `block` would.
  const [block] = doc.blocks(doc.rankOf(id))
  const { type, path, runs } = block!
  const found: References = {
    block: id,
    links: [],
    images: [],
    footnotes: [],
    html: type === 'raw' ? textOf(runs) : '',
  }
  for (const { text, marks } of runs) {
    if (marks.link) found.links.push(marks.link.href)
    if (marks.image) found.images.push({ ...marks.image })
    if (marks.footnote !== undefined) found.footnotes.push(marks.footnote)
    if (marks.html) found.html += text
  }
  found.defines = path.find(({ kind, starts }) => kind === 'footnote' && starts)?.label
  const { links, images, footnotes, html, defines } = found
  return links.length + images.length + footnotes.length > 0 || html || defines !== undefined ? found : undefined
}

/** The reads of a document that need more than a look-up, with what they keep in order to be quick. */
export class Reading {
  #texts: BlockCache<string>
  #references: BlockCache<References>
  #order?: BlockId[]
  /** A block that takes several pages is written once for all of them. */
  #longMarkdown = new Map<BlockId, string>()
  #stop: () => void

  constructor(private doc: StetDocument) {
    this.#texts = new BlockCache(doc, { derive: (id) => searchable(doc.text(id)) })
    this.#references = new BlockCache(doc, { derive: (id) => referencesIn(doc, id) })
    this.#stop = doc.$change.listen((change) => {
      if (change!.structural) this.#order = undefined
      this.#longMarkdown.clear()
    })
  }

  readonly title = (): string => titleOf(this.doc.blocks())

  readonly author: Capability['read']['author'] = (id) => {
    const { name, source } = authorOf(this.doc, id)
    return { name, source }
  }

  readonly formerRank = (id: BlockId): number | undefined => {
    const piece = this.doc.has(id) ? undefined : this.doc.index.piece(id)
    return piece && this.doc.index.rankOf(piece)
  }

  readonly markdown = (id: BlockId): string => {
    const markdown = this.#longMarkdown.get(id) ?? this.#write(id)
    if (markdown.length > PAGE_CHARACTERS) this.#longMarkdown.set(id, markdown)
    return markdown
  }

  #write(id: BlockId): string {
    const { doc } = this
    const [block, previous] = [doc.block(id)!, doc.shape(doc.before(id) ?? '')]
    // Source is shown without the indentation of what it stands in, so that it can be copied as it is.
    if (isSource(block) && sharedDepth(previous, block) === block.path.length)
      return blockToMarkdown({ ...block, path: [] })
    const numbered = block.path.findLastIndex(({ kind }) => kind === 'ordered')
    return blockToMarkdown(block, previous, numbered < 0 ? undefined : doc.numbering.of(id, numbered))
  }

  readonly search = (words: string): BlockId[] => {
    const texts = this.#texts.now()
    return this.#ids().filter((id) => texts.get(id)!.includes(words))
  }

  readonly references = (): References[] => {
    const references = this.#references.now()
    return this.#ids()
      .filter((id) => references.has(id))
      .map((id) => references.get(id)!)
  }

  #ids(): BlockId[] {
    return (this.#order ??= this.doc.ids())
  }

  close(): void {
    this.#texts.close()
    this.#references.close()
    this.#stop()
  }
}
