import { rangeIn } from '../../model/range.ts'
import type { Capability } from '../capability.ts'
import { threadLines } from '../lines.ts'
import { blockNamed, checkRevision, refusal, threadNamed } from '../lookup.ts'
import { locateQuote } from '../quotes.ts'
import type { Answer, Call } from '../tool.ts'
import type { InputOf } from '../tools/index.ts'

const ROOM = 2000

function answer(can: Capability, headline: string, id: string): Answer {
  return { headline, lines: [threadLines(can, can.review.thread(id)!, ROOM)] }
}

export function addComment(can: Capability, input: InputOf<'add_comment'>, { author }: Call): Answer {
  const { blockId, text, quote, occurrence, expectedRevision } = input
  checkRevision(can, expectedRevision, [blockId])
  const block = blockNamed(can, blockId)
  if (occurrence !== undefined && !quote) throw refusal('occurrence needs a quote.')
  const on = quote ? rangeIn(block.id, ...locateQuote(can, block, { quote, occurrence }, true)) : block.id
  const { id, repeated } = can.comment.add(author, on, text)
  return answer(can, repeated ? `Comment [${id}] is already there; nothing was added.` : `Added comment [${id}].`, id)
}

export function replyComment(can: Capability, input: InputOf<'reply_comment'>, { author }: Call): Answer {
  const { id, point } = threadNamed(can, input.commentId)
  checkRevision(can, input.expectedRevision, [point.block])
  const { repeated } = can.comment.reply(id, author, input.text)
  return answer(
    can,
    repeated ? `Comment [${id}] already ends with this reply; nothing was added.` : `Replied to comment [${id}].`,
    id,
  )
}

export function resolveComment(can: Capability, input: InputOf<'resolve_comment'>, { author }: Call): Answer {
  const { id, point, resolved } = threadNamed(can, input.commentId)
  checkRevision(can, input.expectedRevision, [point.block])
  if (!resolved) can.comment.resolve(id, author)
  return answer(can, resolved ? `Comment [${id}] was already resolved.` : `Resolved comment [${id}].`, id)
}
