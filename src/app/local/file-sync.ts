import { atom } from 'nanostores'
import { replaceAll } from '../../document/commands/ranges.ts'
import { parseMarkdown } from '../../formats/markdown/parse.ts'
import { toMarkdown, type Original } from '../../formats/markdown/serialize.ts'
import type { BlockId } from '../../model/block.ts'
import type { DiskFile } from '../../model/bridge.ts'
import { Refusal } from '../../model/limits.ts'
import { onPage } from '../../model/page.ts'
import { keepOriginal, originalOf } from '../original.ts'
import type { Session } from '../session.ts'
import type { Disk } from './api.ts'
import { DiskChanges } from './disk-changes.ts'
import { FileImages, storedImagesIn } from './file-images.ts'
import { mergeBlocks } from './merge.ts'
import { SpareCopy } from './spare-copy.ts'
import { Synced, type Step } from './synced.ts'

/** A save waits for a pause in the typing, but not for ever. A long document, which takes longer to save, waits more. */
const PAUSE_MS = 250
const MOST_PAUSES = 8
const PAUSE_FOR_EACH_BLOCK_MS = 0.05
const ATTEMPTS = 5

const FROM_DISK = { undoable: false, credit: { name: 'File on disk', source: 'human' } } as const

/** Keeps a document and its file the same. Tabs take turns under a lock, and a write replaces only what was read. */
export class FileSync {
  readonly changes: DiskChanges
  /** The file was deleted or moved while it was open. */
  readonly $isGone = atom(false)
  #synced: Synced
  #images: FileImages
  #spare: SpareCopy
  #isSaveDue = false
  #editedAt = 0
  #hurry?: () => void
  #waiting?: Promise<void>

  constructor(
    private session: Session,
    private disk: Disk,
  ) {
    this.changes = new DiskChanges(session.doc)
    this.#synced = new Synced(session)
    this.#images = new FileImages(session, disk)
    this.#spare = new SpareCopy(session, disk, () => this.#saveSoon())
  }

  /** Takes in the file, and follows the document from then on. It never rejects: a failure shows as Not saved. */
  async start(): Promise<void> {
    const { session } = this
    if (session.log.readOnly) return
    await this.#lock(() => this.#open()).catch(() => this.#saveSoon())
    session.onClose(session.doc.$change.listen(() => this.#saveSoon()))
    session.onClose(onPage(['visibilitychange', 'blur'], () => this.#hurry?.()))
    if (!this.#synced.isClean) this.#saveSoon()
  }

  /** Looks at the file again. A failure matters only once there is something to save, and that save reports it. */
  async check(): Promise<void> {
    if (this.session.log.readOnly) return
    await this.#sync().catch(() => undefined)
    if (this.session.log.$status.get() === 'failed') await this.session.log.saved().catch(() => undefined)
  }

  /** Writes a file that is gone. */
  restore(): void {
    this.session.log.track(() => this.#lock(() => this.#exchange(true)))
  }

  #saveSoon(): void {
    this.#editedAt = Date.now()
    if (this.#isSaveDue) return
    this.#isSaveDue = true
    this.session.log.track(async () => {
      while (!this.#synced.isClean || this.#spare.isDue) {
        await this.#pause()
        await this.#sync().catch((error) => {
          if (!this.#synced.isClean) throw error
          this.#spare.isDue = false
        })
      }
      this.#isSaveDue = false
    })
  }

  async #pause(): Promise<void> {
    const pause = PAUSE_MS + this.session.doc.count * PAUSE_FOR_EACH_BLOCK_MS
    const deadline = Date.now() + MOST_PAUSES * pause
    for (let isHurried = document.hidden; !isHurried;) {
      const left = Math.min(this.#editedAt + pause, deadline) - Date.now()
      if (left <= 0) return
      isHurried = await new Promise((resolve) => {
        this.#hurry = () => resolve(true)
        setTimeout(resolve, left, false)
      })
    }
  }

  #lock<T>(work: () => Promise<T>): Promise<T> {
    return navigator.locks.request(`stet-file:${this.session.id}`, work) as Promise<T>
  }

  /** Those who ask while a turn is being waited for share that turn. */
  #sync(): Promise<void> {
    return (this.#waiting ??= this.#lock(() => {
      this.#waiting = undefined
      return this.#exchange()
    }))
  }

  async #open(): Promise<void> {
    const isUnknown = !this.#synced.exists && !(await this.#synced.last(''))
    const spare = isUnknown ? await this.#spare.load() : undefined
    if (spare) {
      await this.#synced.resetTo(spare.last)
      spare.apply()
    }
    await this.#read(true)
  }

  async #exchange(mustWrite = false): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { file, last } = await this.#read(false)
      const step = this.#synced.isClean && !mustWrite ? last : await this.#write(file, last)
      if (!step) continue
      if (this.#synced.isClean) await this.#spare.save(step)
      return this.#images.retry()
    }
    throw new Refusal('The file keeps changing on disk. Stet saves as soon as it is left alone.')
  }

  /** Merges whatever has changed on disk. A file that goes while it is open takes nothing with it. */
  async #read(isOpening: boolean): Promise<{ file: DiskFile; last: Step }> {
    const file = await this.disk.read()
    const text = file.text ?? ''
    const last = await this.#synced.last(text)
    const isGone = file.text === null && !isOpening && Boolean(last?.text)
    this.$isGone.set(isGone)
    const lacksOriginal = isOpening && !(await originalOf(this.session))
    if (last && this.#synced.exists && !lacksOriginal && (isGone || last.text === text)) return { file, last }

    const { doc } = this.session
    const theirs = parseMarkdown(text)
    const step = await this.#synced.begin(last, text)
    const original = await originalOf(this.session)
    doc.change(
      () => {
        const isEmpty = !this.#synced.exists && doc.isBlank
        const isClean = isEmpty || this.#synced.isClean
        const ids = isEmpty ? replaceAll(doc, theirs.blocks) : this.#merge(last, theirs, original)
        keepOriginal(this.session, { source: theirs.source, ids })
        this.#synced.finish(step, isClean ? doc.fingerprint : undefined)
      },
      isOpening && !this.#synced.exists ? { undoable: false } : FROM_DISK,
    )
    return { file, last: step }
  }

  /** Returns the id of each of their blocks; one that the writer has deleted gets none. */
  #merge(last: Step | undefined, theirs: ReturnType<typeof parseMarkdown>, original?: Original): BlockId[] {
    const ours = [...this.session.doc.blocks()]
    const base = last && parseMarkdown(last.text).blocks
    const written = (this.#synced.isClean && base) || parseMarkdown(toMarkdown(ours, original)).blocks
    const merged = mergeBlocks(base ?? written, ours, theirs.blocks, written)
    const ids = theirs.blocks.map(() => '')
    for (const [at, id] of this.changes.take(merged).entries()) {
      if (merged[at]!.theirs !== undefined) ids[merged[at]!.theirs] = id
    }
    return ids
  }

  /** Returns the step that the file is now at; undefined if it changed first. */
  async #write(file: DiskFile, last: Step): Promise<Step | undefined> {
    const { doc } = this.session
    const original = await originalOf(this.session)
    let [blocks, fingerprint] = [[...doc.blocks()], doc.fingerprint]
    if (blocks.some((block) => storedImagesIn(block).length > 0)) {
      await this.#images.moveToDisk(blocks)
      ;[blocks, fingerprint] = [[...doc.blocks()], doc.fingerprint]
    }
    const text = toMarkdown(blocks, original)
    if (text === last.text && (file.text !== null || text === '')) {
      this.#synced.finish(last, fingerprint)
      return last
    }
    const step = await this.#synced.begin(last, text, true)
    if ((await this.disk.write(text, file.version)) === undefined) {
      await this.#synced.resetTo(last)
      return undefined
    }
    this.#synced.finish(step, fingerprint)
    this.$isGone.set(false)
    return step
  }
}
