import type { Block } from '../../model/block.ts'
import type { ManuscriptThread, Remark } from '../../model/manuscript.ts'
import type { Range } from '../../model/range.ts'
import { readStamp } from './marked.ts'
import type { WordPackage } from './package.ts'
import { childrenNamed, descendants, type Xml } from './xml.ts'

function remarkText(element: Xml): string {
  if (element.name === 't') return element.text
  if (element.name === 'br' || element.name === 'tab') return element.name === 'br' ? '\n' : '\t'
  if (element.name.endsWith('Pr')) return ''
  return element.children.map(remarkText).join('') + (element.name === 'p' ? '\n' : '')
}

/** The file's comments as threads. One that is attached to nothing goes to the start of the document. */
export function readThreads(
  file: WordPackage,
  blocks: readonly Block[],
  anchors: ReadonlyMap<string, Partial<Range>>,
): ManuscriptThread[] {
  const extras = childrenNamed(file.parts('commentsExtended')[0]?.xml, 'commentEx')
  const details = new Map(extras.map(({ attributes }) => [attributes.paraId ?? '', attributes]))
  const order = new Map(blocks.map(({ id }, index) => [id, index]))
  const threads: ManuscriptThread[] = []
  /** Word names a comment by the id of its last paragraph. */
  const remarksOf = new Map<string, Remark[]>()

  const comments = childrenNamed(file.parts('comments')[0]?.xml, 'comment').map((comment) => {
    const paraId = descendants(comment, 'p').at(-1)?.attributes.paraId
    return { comment, paraId, detail: paraId === undefined ? undefined : details.get(paraId) }
  })
  const isReply = ({ detail }: (typeof comments)[number]): number => Number(detail?.paraIdParent !== undefined)
  for (const { comment, paraId, detail } of comments.toSorted((a, b) => isReply(a) - isReply(b))) {
    const parent = detail?.paraIdParent === undefined ? undefined : remarksOf.get(detail.paraIdParent)
    const remarks = parent ?? []
    remarks.push({ ...readStamp(comment.attributes), text: remarkText(comment).trim() })
    if (paraId !== undefined) remarksOf.set(paraId, remarks)
    if (parent) continue

    const place = anchors.get(comment.attributes.id ?? '')
    const to = place?.to ?? place?.from ?? { block: blocks[0]!.id, offset: 0 }
    const from = place?.from ?? to
    const isBackwards = (order.get(from.block)! - order.get(to.block)! || from.offset - to.offset) > 0
    threads.push({ range: { from: isBackwards ? to : from, to }, resolved: detail?.done === '1', remarks })
  }
  return threads
}
