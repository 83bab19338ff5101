/** Turns the edits that an agent asks for into changes to propose, or refuses them all. */
import { sameContent, type Block } from '../../model/block.ts'
import { diffWords } from '../../model/diff.ts'
import { sameValue, sliceRuns, textOf } from '../../model/inline.ts'
import { Refusal } from '../../model/limits.ts'
import type { Edit } from '../../model/manuscript.ts'
import { rangeIn } from '../../model/range.ts'
import type { ProposedEdit } from '../../model/review.ts'
import type { Capability } from '../capability.ts'
import { blockLine, differences } from '../lines.ts'
import { blockNamed, refusal } from '../lookup.ts'
import { asWritten, locateQuote } from '../quotes.ts'
import { fitting } from '../result.ts'
import { PAGE_CHARACTERS, type EditInput } from '../tools/index.ts'
import { anchorNamed, insertion, movement } from './insertion.ts'
import { replaceQuote } from './quoted.ts'
import { rewritten } from './whole.ts'

/** Checking stops after this many bad edits. */
const MOST_PROBLEMS = 25

type Field = Exclude<keyof EditInput, 'op' | 'reason'>

const FIELDS: Record<EditInput['op'], [needed: Field[], optional: Field[]]> = {
  replace: [
    ['blockId', 'text'],
    ['quote', 'occurrence'],
  ],
  delete: [['blockId'], ['quote', 'occurrence']],
  insert: [['afterBlockId', 'text'], []],
  move: [['blockId', 'afterBlockId'], []],
}

function checkFields({ op, reason, ...given }: EditInput): void {
  const [needed, optional] = FIELDS[op]
  const takes = `"${op}" takes ${[...needed, ...optional.map((name) => `${name}?`)].join(', ')}, reason?.`
  const extra = (Object.keys(given) as Field[]).find((name) => !needed.includes(name) && !optional.includes(name))
  const missing = needed.find((name) => given[name] === undefined)
  if (extra) throw refusal(`Unknown parameter "${extra}". ${takes}`)
  if (missing) throw refusal(`Missing parameter ${missing}. ${takes}`)
  if (given.occurrence !== undefined && given.quote === undefined) throw refusal('occurrence needs a quote.')
}

/** Refuses a change of the whole block, made from an old reading, that would undo what was written since. */
function checkFresh(can: Capability, block: Block, proposed: string): void {
  const [shown, now] = [can.memory.textLastShown(block.id), textOf(block.runs)]
  if (shown === undefined || shown === now) return
  const hunks = diffWords(now, proposed)
  if (!diffWords(shown, now).some(({ newFrom, newTo }) => hunks.some(({ from, to }) => from <= newTo && newFrom <= to)))
    return
  throw refusal(
    `Block ${block.id} was edited after you read it, and this would undo that. Work from its current text.`,
    [blockLine(can, block.id), `  changed: ${differences(shown, now)}`],
  )
}

function changesNothing(block: Block, edit: Edit): boolean {
  if (edit.op === 'rewrite') return edit.content.length === 1 && sameContent(block, edit.content[0]!)
  if (edit.op !== 'replace' || edit.content.length !== 1) return false
  return sameValue(sliceRuns(block.runs, edit.range.from.offset, edit.range.to.offset), edit.content[0]!.runs)
}

function plan(can: Capability, input: EditInput, isCurrent: boolean): Edit {
  checkFields(input)
  const { op, blockId, afterBlockId, quote, occurrence, text = '' } = input
  if (op === 'insert') return insertion(can, anchorNamed(can, afterBlockId), asWritten(can, text))
  const block = blockNamed(can, blockId!)
  if (op === 'move') return movement(can, block.id, anchorNamed(can, afterBlockId))
  if (op === 'delete') {
    if (quote)
      return { op: 'replace', range: rangeIn(block.id, ...locateQuote(can, block, { quote, occurrence })), content: [] }
    if (!isCurrent) checkFresh(can, block, '')
    return { op: 'delete', block: block.id }
  }
  const edit: Edit = quote
    ? replaceQuote(can, block, { quote, occurrence }, text)
    : { op: 'rewrite', block: block.id, content: rewritten(can, block, asWritten(can, text)) }
  if (edit.op === 'rewrite' && !quote && !isCurrent)
    checkFresh(can, block, edit.content.map(({ runs }) => textOf(runs)).join('\n'))
  if (!changesNothing(block, edit)) return edit
  const remedy = 'Leave it out; or, to remove formatting or a marker, include its Markdown in the quote.'
  throw refusal(`Block ${block.id} already reads so. ${remedy}`, [blockLine(can, block.id)])
}

/** The text that an edit takes away, as a block and offsets. Two moves of one block collide too. */
function claimOf(edit: Edit): [what: string, from: number, to: number] | undefined {
  if (edit.op === 'replace') return [edit.range.from.block, edit.range.from.offset, edit.range.to.offset]
  if (edit.op !== 'insert') return [edit.op === 'move' ? `move ${edit.block}` : edit.block, 0, Infinity]
}

/** `isCurrent`: the agent has shown that it knows the present text. Every bad edit is named, so one retry is enough. */
export function planEdits(can: Capability, inputs: readonly EditInput[], isCurrent: boolean): ProposedEdit[] {
  const edits: ProposedEdit[] = []
  const problems: string[] = []
  const claims = new Map<string, { index: number; from: number; to: number }[]>()
  inputs.forEach((input, index) => {
    if (problems.length === MOST_PROBLEMS) return
    try {
      const edit = plan(can, input, isCurrent)
      const [what, from, to] = claimOf(edit) ?? ['', 0, 0]
      const rival = claims.get(what)?.find((other) => other.from < to && from < other.to)
      if (rival)
        throw refusal(`It overlaps edits[${rival.index}]. Make them one edit, or quote words that do not overlap.`)
      claims.set(what, [...(claims.get(what) ?? []), { index, from, to }])
      edits.push(input.reason ? { ...edit, reason: input.reason } : edit)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      problems.push(`§ edits[${index}]: ${error.message}`)
    }
  })
  if (problems.length === 0) return edits
  throw refusal(
    `Nothing was proposed. Correct the edits below (counted from 0), then send all ${inputs.length} again.`,
    fitting(problems, PAGE_CHARACTERS, String, (count) => `§ And ${count} more.`),
  )
}
