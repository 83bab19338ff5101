import type { StetDocument } from '../document/document.ts'
import type { Author, BlockId } from '../model/block.ts'
import { readableText, sameValue } from '../model/inline.ts'
import { checkLimit, Refusal } from '../model/limits.ts'
import { isEmpty, type Range } from '../model/range.ts'
import { mentionsAgent, type Stamp, type Thread, type ThreadId, type ThreadRemark } from '../model/review.ts'
import type { ReviewRecords, StoredThread } from './stored.ts'
import { contentOf, remainsOf, targetOn, wholeOf } from './targets.ts'
import { Tracker, type Tracked } from './tracker.ts'

type StoredRemark = Omit<ThreadRemark, 'id'>

const BLOCK_QUOTE_LENGTH = 200
const QUOTE_LENGTH = 2000

function checked(text: string): string {
  if (text.trim() === '') throw new Refusal('A comment needs some text.')
  checkLimit('toolInputCharacters', text.length, 'characters in a comment')
  return text.trim()
}

/** The comment threads of a document. Only deleting is on the writer's undo stack. */
export class Comments {
  /** @internal */
  readonly tracker: Tracker<Thread>

  constructor(
    private doc: StetDocument,
    private records: ReviewRecords,
  ) {
    this.tracker = new Tracker(doc, (id) => this.#read(id))
  }

  get(id: ThreadId): Thread | undefined {
    return this.tracker.get(id)
  }

  /** In document order, resolved ones too. */
  all(): Thread[] {
    return this.tracker.all().sort((a, b) => this.doc.compare(a.point, b.point) || a.remarks[0]!.at - b.remarks[0]!.at)
  }

  /** The threads that have words in the block or stand at it, in no order. */
  in(block: BlockId): Thread[] {
    return this.tracker
      .in(block)
      .filter(({ point, ranges }) => point.block === block || ranges.some(({ from }) => from.block === block))
  }

  /** Starts a thread on a block or on words. Repeating a comment whose thread is still open adds nothing. */
  add(author: Author, on: BlockId | Range, text: string): { id: ThreadId; repeated: boolean } {
    const remark = { author, at: this.records.now(), text: checked(text) }
    const stored = this.#store(on)
    const { ranges, onBlock, point } = this.#place(stored).view
    const same = this.in(point.block).find(
      ({ resolved, remarks: [first], ...thread }) =>
        !resolved &&
        sameValue([thread.ranges, thread.onBlock, first!.author, first!.text], [ranges, onBlock, author, remark.text]),
    )
    return { id: same?.id ?? this.records.aside(() => this.create(on, [remark])), repeated: same !== undefined }
  }

  /** Writes a thread as part of the surrounding command, and so of its undo step. */
  create(on: BlockId | Range, remarks: readonly StoredRemark[], resolved?: Stamp): ThreadId {
    const { records } = this
    const stored = this.#store(on)
    return this.doc.change(() => {
      const id = records.newName('c')
      records.set(id, stored)
      let latest = -1
      for (const { author, at, text } of remarks) {
        latest = Math.max(at, latest + 1)
        records.set<StoredRemark>(records.newName(`${id}/said/`), { author, at: latest, text })
      }
      records.set(`${id}/resolved`, resolved)
      return id
    })
  }

  /** Adds to a thread and opens it again if it was resolved. Repeating its last remark adds nothing. */
  reply(id: ThreadId, author: Author, text: string): { repeated: boolean } {
    const { records } = this
    const last = this.#thread(id).remarks.at(-1)!
    // A reply comes after what it answers, whatever the two devices' clocks say.
    const remark = { author, at: Math.max(records.now(), last.at + 1), text: checked(text) }
    if (last.text === remark.text && sameValue(last.author, author)) return { repeated: true }
    records.aside(() => {
      records.set<StoredRemark>(records.newName(`${id}/said/`), remark)
      records.set(`${id}/resolved`, undefined)
    })
    return { repeated: false }
  }

  edit(id: ThreadId, remarkId: string, text: string): void {
    const { records } = this
    const remark = this.#thread(id).remarks.find((own) => own.id === remarkId)
    if (!remark) throw new Refusal('That comment has been deleted.')
    const edited = { author: remark.author, at: remark.at, text: checked(text), edited: records.now() }
    if (edited.text !== remark.text) records.aside(() => records.set<StoredRemark>(`${id}/said/${remarkId}`, edited))
  }

  resolve(id: ThreadId, author: Author): void {
    const { records } = this
    if (this.#thread(id).resolved) return
    records.aside(() => records.set<Stamp>(`${id}/resolved`, { author, at: records.now() }))
  }

  reopen(id: ThreadId): void {
    if (this.#thread(id).resolved) this.records.aside(() => this.records.set(`${id}/resolved`, undefined))
  }

  /** Deletes one remark, or the whole thread, as one undo step. Returns a command that puts it back. */
  remove(id: ThreadId, remarkId?: string): () => void {
    const { doc, records } = this
    const whole = this.#thread(id).remarks.every((remark) => remarkId === undefined || remark.id === remarkId)
    const removed = records.under(whole ? id : `${id}/said/${remarkId}`)
    doc.change(() => removed.forEach(([name]) => records.set(name, undefined)))
    return () => records.aside(() => removed.forEach(([name, value]) => records.set(name, value)))
  }

  #thread(id: ThreadId): Thread {
    const thread = this.get(id)
    if (!thread) throw new Refusal(`There is no comment ${id}.`)
    return thread
  }

  #store(wanted: BlockId | Range): StoredThread {
    const on = typeof wanted !== 'string' && isEmpty(wanted) ? wanted.from.block : wanted
    const target = targetOn(this.doc, on)
    if (target.text.length === 0 && typeof on !== 'string') return this.#store(on.from.block)
    const words = contentOf(this.doc, on)
      .map(({ runs }) => readableText(runs))
      .join('\n')
    const most = typeof on === 'string' ? BLOCK_QUOTE_LENGTH : QUOTE_LENGTH
    return { target, quote: words.length > most ? `${words.slice(0, most).toWellFormed()}…` : words }
  }

  #place({ target }: StoredThread): Tracked<Pick<Thread, 'ranges' | 'point' | 'onBlock'>> {
    const { doc } = this
    const remains = remainsOf(doc, target)
    const { block } = target
    // A block's comment leaves with its words only when the block itself is gone or left empty.
    const stays = block !== undefined && doc.has(block) && (remains.ranges.length === 0 || doc.text(block) !== '')
    const ranges = stays ? [wholeOf(doc, block)] : remains.ranges
    const point = ranges[0]?.from ?? remains.point
    const length = target.text.reduce((sum, span) => sum + span[2], 0)
    const found = remains.ranges.reduce((sum, { from, to }) => sum + to.offset - from.offset, 0)
    return {
      view: { ranges, point, onBlock: block !== undefined },
      blocks: [point.block, ...ranges.map(({ from }) => from.block), ...(block ? [block] : [])],
      missing: remains.awaited ? 'awaited' : found !== length || ranges.length === 0 ? 'deleted' : undefined,
    }
  }

  #read(id: ThreadId): Tracked<Thread> | undefined {
    const { records } = this
    const stored = records.get<StoredThread>(id)
    const remarks = records
      .under<StoredRemark>(`${id}/said/`)
      .map(([name, remark]) => ({ ...remark, id: name.split('/')[2]! }))
      .sort((a, b) => a.at - b.at)
    if (!stored || remarks.length === 0) return undefined
    const resolved = records.get<Stamp>(`${id}/resolved`)
    const lastWord = remarks.findLast(({ author, text }) => author.source === 'agent' || mentionsAgent(text))
    const asksAgent = !resolved && lastWord?.author.source === 'human'
    const placed = this.#place(stored)
    return { ...placed, view: { id, remarks, quote: stored.quote, resolved, asksAgent, ...placed.view } }
  }
}
