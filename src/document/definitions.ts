import type { Block } from '../model/block.ts'
import { definedBy, following, labelKey } from '../model/definitions.ts'
import type { Link } from '../model/inline.ts'
import type { Piece } from './strand.ts'

interface Label {
  definitions: Set<Piece>
  /** Since a definition last changed: what they say, and the blocks that have been read with a link to it. */
  read?: { link: Link | undefined; users: Set<Piece> }
}

interface Blocks {
  heads(): Iterable<Piece>
  plainText(head: Piece): string
}

/** Gives links the address that their definition has now, and knows which blocks a changed definition affects. */
export class Definitions {
  /** Made when the first link with a label is read. */
  #labels?: Map<string, Label>
  #defined = new WeakMap<Piece, Label>()

  constructor(private blocks: Blocks) {}

  follow(block: Block, head: Piece): Block {
    if (!block.runs.some(({ marks }) => marks.link?.label ?? marks.image?.label)) return block
    if (!this.#labels) {
      this.#labels = new Map()
      for (const piece of this.blocks.heads()) this.touch(piece)
    }
    const definitionOf = (label: string): Link | undefined => this.#resolve(this.#label(label), head)
    return { ...block, runs: block.runs.map(({ text, marks }) => ({ text, marks: following(marks, definitionOf) })) }
  }

  /** Notes that a block has come, gone or changed, and returns those whose links may have changed with it. */
  touch(head: Piece): Piece[] | undefined {
    const before = this.#labels && this.#defined.get(head)
    const now = this.#labels && head.shape.type === 'definition' ? this.#label(head.shape.label) : undefined
    if (!before && !now) return undefined
    before?.definitions.delete(head)
    now?.definitions.add(head)
    if (now) this.#defined.set(head, now)
    else this.#defined.delete(head)
    return [before, now].flatMap((label) => {
      const users = [...(label?.read?.users ?? [])]
      delete label?.read
      return users
    })
  }

  #label(name: string | undefined): Label {
    const key = labelKey(name)
    if (!this.#labels!.has(key)) this.#labels!.set(key, { definitions: new Set() })
    return this.#labels!.get(key)!
  }

  /** As in Markdown, the first definition of a label counts. */
  #resolve(label: Label, user: Piece): Link | undefined {
    if (!label.read) {
      let first: Piece | undefined
      for (const piece of label.definitions)
        if (piece.place === 'head' && (!first || piece.key < first.key)) first = piece
      label.read = { link: first && definedBy(this.blocks.plainText(first)), users: new Set() }
    }
    label.read.users.add(user)
    return label.read.link
  }
}
