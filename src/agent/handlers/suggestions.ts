import { isOpen, type ProposedEdit } from '../../model/review.ts'
import { counted } from '../../model/words.ts'
import type { Capability } from '../capability.ts'
import { anchorNamed, insertion } from '../edits/insertion.ts'
import { planEdits } from '../edits/plan.ts'
import { blockLine, suggestionLines } from '../lines.ts'
import { checkRevision, refusal, suggestionNamed } from '../lookup.ts'
import { asWritten } from '../quotes.ts'
import { fitting } from '../result.ts'
import type { Answer, Call } from '../tool.ts'
import { PAGE_CHARACTERS, type InputOf } from '../tools/index.ts'

function propose(can: Capability, { author }: Call, edits: ProposedEdit[], rationale: string | undefined): Answer {
  const { id, repeated } = can.propose.edits(author, edits, rationale)
  const suggestion = can.review.suggestion(id)!
  const headline = repeated
    ? `Suggestion [${id}] already proposes this; nothing was added.`
    : `Made suggestion [${id}] with ${counted(edits.length, 'change')}. The text stays as it is until the writer decides.`
  return { headline, lines: suggestionLines(can, suggestion) }
}

export function insertBlock(can: Capability, input: InputOf<'insert_block'>, call: Call): Answer {
  checkRevision(can, input.expectedRevision, [input.afterBlockId ?? ''])
  const edit = insertion(can, anchorNamed(can, input.afterBlockId), asWritten(can, input.text))
  return propose(can, call, [edit], input.rationale)
}

export function proposeEdits(
  can: Capability,
  { edits, rationale, expectedRevision }: InputOf<'propose_edits'>,
  call: Call,
): Answer {
  checkRevision(
    can,
    expectedRevision,
    edits.flatMap(({ blockId }) => blockId ?? []),
  )
  return propose(can, call, planEdits(can, edits, expectedRevision !== undefined), rationale)
}

export async function waitForReview(can: Capability, input: InputOf<'wait_for_review'>, call: Call): Promise<Answer> {
  const { id } = suggestionNamed(can, input.suggestionId)
  await call.wait(input.waitMs ?? 0, () => !can.review.hasPending(id))
  const suggestion = suggestionNamed(can, id)
  const { changes } = suggestion
  const overtaken = [
    ...new Set(changes.flatMap(({ state, point }) => (state === 'outdated' && point ? [point.block] : []))),
  ]
  const current = fitting(
    overtaken,
    PAGE_CHARACTERS / 2,
    (block) => blockLine(can, block, 1000),
    (count) => `§ And ${count} more.`,
  )
  const decided = changes.filter((change) => !isOpen(change)).length
  const advice = can.review.hasPending(id) ? ' Call again with waitMs to wait for the rest.' : ''
  return {
    headline: `Suggestion [${id}]: ${decided} of ${counted(changes.length, 'change')} decided.${advice}`,
    lines: [
      ...suggestionLines(can, suggestion, true),
      ...(current.length > 0 ? ['§ Edited since you proposed, and now:', ...current] : []),
    ],
  }
}

export function withdrawSuggestion(can: Capability, input: InputOf<'withdraw_suggestion'>): Answer {
  const { id, author } = suggestionNamed(can, input.suggestionId)
  checkRevision(can, input.expectedRevision)
  if (author.source !== 'agent') throw refusal(`Suggestion [${id}] is a person's. To object to it, use add_comment.`)
  const count = can.propose.withdraw(id)
  return {
    headline:
      count > 0
        ? `Withdrew ${counted(count, 'change')} of suggestion [${id}].`
        : `Suggestion [${id}] has nothing left to withdraw.`,
    lines: suggestionLines(can, can.review.suggestion(id)!),
  }
}
