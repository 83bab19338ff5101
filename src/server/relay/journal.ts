import { constants } from 'node:fs'
import { appendFile, readFile, rm, stat } from 'node:fs/promises'
import * as Y from 'yjs'
import { checksum } from '../../model/checksum.ts'
import { unlessMissing } from '../disk.ts'
import { createDurably, type Folder } from './folder.ts'

/** A write starts at once after a quiet spell. While updates keep coming, they go to disk together this often. */
const WRITE_INTERVAL_MS = 500
const HEADER_BYTES = 8

function recordOf(update: Uint8Array): Buffer {
  const header = Buffer.alloc(HEADER_BYTES)
  header.writeUInt32LE(update.length)
  header.writeUInt32LE(checksum([update]), 4)
  return Buffer.concat([header, update])
}

/** The updates up to the first that is cut short or damaged. */
function* updatesIn(file: Buffer): Generator<Uint8Array> {
  for (let at = 0; at + HEADER_BYTES < file.length;) {
    const update = file.subarray(at + HEADER_BYTES, at + HEADER_BYTES + file.readUInt32LE(at))
    if (update.length === 0 || checksum([update]) !== file.readUInt32LE(at + 4)) return
    yield update
    at += HEADER_BYTES + update.length
  }
}

/** Keeps one log's Yjs document on disk, in a file that starts with its whole state and goes on with its updates. */
export class Journal {
  /** A file was damaged from its start, and has been removed. */
  hasLostFile = false
  /** The files that were loaded, with the size that each had. */
  #loaded = new Map<string, number>()
  #file?: string
  #unwritten: Uint8Array[] = []
  #startAfresh = true
  #latest = Promise.resolve()
  #next?: Promise<void>
  #pause = Promise.resolve()
  #endPause?: () => void
  #isStopped = false

  constructor(
    private folder: Folder,
    private log: string,
    private ydoc: Y.Doc,
  ) {}

  /** Applies what is stored, and stores every update from then on. */
  async load(): Promise<void> {
    for (const path of await this.folder.filesOf(this.log)) {
      const file = await readFile(path).catch(unlessMissing)
      if (!file) continue
      const updates = [...updatesIn(file)]
      this.ydoc.transact(() => updates.forEach((update) => Y.applyUpdate(this.ydoc, update)))
      if (updates.length > 0) this.#loaded.set(path, file.length)
      else {
        await rm(path, { force: true })
        this.hasLostFile = true
      }
    }
    this.ydoc.on('update', (update, _origin, _doc, { deleteSet }) => {
      this.#unwritten.push(update)
      // Replaced entries leave the disk too.
      if (deleteSet.clients.size > 0) this.#startAfresh = true
      this.written().catch(() => undefined)
    })
  }

  /** Resolves when all updates so far are on disk. After a failure, the next call tries again. */
  written(): Promise<void> {
    if (this.#unwritten.length === 0) return this.#latest
    return (this.#next ??= Promise.allSettled([this.#latest, this.#pause]).then(() => {
      this.#next = undefined
      this.#pause = new Promise((resolve) => setTimeout((this.#endPause = resolve), WRITE_INTERVAL_MS))
      return (this.#latest = this.#write())
    }))
  }

  /** As `written`, without waiting for more updates to gather. */
  flush(): Promise<void> {
    this.#endPause?.()
    return this.written()
  }

  /** Writes nothing more. Resolves when no write is in flight. */
  stop(): Promise<void> {
    this.#isStopped = true
    return this.flush().catch(() => undefined)
  }

  async #write(): Promise<void> {
    const updates = this.#unwritten.splice(0)
    if (this.#isStopped) return
    try {
      if (this.#startAfresh || !(await this.#append(updates))) await this.#rewrite()
    } catch (error) {
      this.#startAfresh = true
      this.#unwritten.push(updates[0]!)
      throw error
    }
  }

  /** Undefined if the file has gone: the folder was wiped, or another relay has summed the file up. */
  #append(updates: Uint8Array[]): Promise<true | undefined> {
    const options = { flag: constants.O_WRONLY | constants.O_APPEND, flush: true }
    return appendFile(this.#file!, Buffer.concat(updates.map(recordOf)), options).then(() => true, unlessMissing)
  }

  /** Writes the new file before it removes any. A loaded file that has grown since is another relay's, and stays. */
  async #rewrite(): Promise<void> {
    const [previous, file] = [this.#file, this.folder.newFileOf(this.log)]
    this.#startAfresh = false
    await createDurably(file, recordOf(Y.encodeStateAsUpdate(this.ydoc)))
    this.#file = file
    if (previous) await rm(previous, { force: true })
    for (const [path, size] of this.#loaded) {
      if ((await stat(path).catch(unlessMissing))?.size === size) await rm(path, { force: true })
    }
    this.#loaded.clear()
  }
}
