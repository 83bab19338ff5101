import { isListItem, type BlockShape, type Container } from './block.ts'

/** How many of the block's containers, from the outermost, are the same ones as those of the block before. */
export function sharedDepth(previous: BlockShape | undefined, { path }: BlockShape): number {
  let depth = 0
  while (depth < path.length && !path[depth]!.starts && previous?.path[depth]?.kind === path[depth]!.kind) depth++
  return depth
}

/** Whether the item that `block` opens at `depth` follows another item of the same list. */
export function continuesList(previous: BlockShape | undefined, block: BlockShape, depth: number): boolean {
  const item = block.path[depth]!
  return (
    isListItem(item) &&
    !item.newList &&
    previous?.path[depth]?.kind === item.kind &&
    sharedDepth(previous, block) === depth
  )
}

/** Whether `block` is a further row of the table that `previous` is in. */
export function continuesTable(previous: BlockShape | undefined, block: BlockShape): boolean {
  return block.type === 'row' && previous?.type === 'row' && previous.table === block.table
}

/** The path for a further block inside the same containers. */
export function continuing(path: readonly Container[]): Container[] {
  return path.map(({ kind, callout, label }) => ({ kind, ...(callout && { callout }), ...(label && { label }) }))
}

export interface Group<B> {
  node: 'group'
  container: Container
  children: Nested<B>[]
}

/** The flat list of blocks as a tree. A group is a quote, a footnote or, inside a list, an item. */
export type Nested<B> =
  | { node: 'block'; block: B }
  | { node: 'table'; rows: B[] }
  | { node: 'list'; ordered: boolean; start: number; loose: boolean; items: Group<B>[] }
  | Group<B>

export function nest<B extends BlockShape>(blocks: Iterable<B>): Nested<B>[] {
  const levels: Nested<B>[][] = [[]]
  let previous: B | undefined
  for (const block of blocks) {
    if (continuesTable(previous, block)) {
      const table = levels.at(-1)!.at(-1)
      if (table?.node === 'table') table.rows.push(block)
      previous = block
      continue
    }
    levels.length = sharedDepth(previous, block) + 1
    for (let depth = levels.length - 1; depth < block.path.length; depth++) {
      const container = block.path[depth]!
      const group: Group<B> = { node: 'group', container, children: [] }
      const siblings = levels[depth]!
      const last = siblings.at(-1)
      if (!isListItem(container)) {
        siblings.push(group)
      } else if (last?.node === 'list' && continuesList(previous, block, depth)) {
        last.items.push(group)
        last.loose ||= container.loose === true
      } else {
        const { kind, start = 1, loose = false } = container
        siblings.push({ node: 'list', ordered: kind === 'ordered', start, loose, items: [group] })
      }
      levels.push(group.children)
    }
    levels.at(-1)!.push(block.type === 'row' ? { node: 'table', rows: [block] } : { node: 'block', block })
    previous = block
  }
  return levels[0]!
}
