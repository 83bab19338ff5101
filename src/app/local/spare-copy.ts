import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'
import { Records } from '../../document/records.ts'
import { FORMAT_VERSION } from '../../model/format.ts'
import type { Session } from '../session.ts'
import type { Disk } from './api.ts'
import type { Step } from './synced.ts'

/**
 * A copy of a file's document that `stet` keeps in its own folder, so that comments and suggestions reach a browser, or
 * a port, that has never had the file. The browser's own document comes first, so no failure here is reported.
 */
export class SpareCopy {
  /** Comments or suggestions have changed since the last copy. */
  isDue = false
  #review: Records<unknown>
  #copied?: string

  constructor(
    private session: Session,
    private disk: Disk,
    onDue: () => void,
  ) {
    this.#review = new Records(session.doc, 'review')
    const note = (_: unknown, isLocal: boolean): void => {
      if (!isLocal) return
      this.isDue = true
      onDue()
    }
    session.onClose(this.#review.listen(note))
  }

  /** Call it only while the document's Markdown is the text of `last`. */
  async save(last: Step): Promise<void> {
    const isWanted = this.isDue || (this.#copied !== last.name && this.#review.names().length > 0)
    this.isDue = false
    this.#copied = last.name
    if (!isWanted) return
    const bytes = encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, FORMAT_VERSION)
      encoding.writeVarString(encoder, last.name)
      encoding.writeVarString(encoder, last.text)
      encoding.writeVarUint8Array(encoder, Y.encodeStateAsUpdate(this.session.ydoc))
    })
    await this.disk.writeSpare(bytes).catch(() => undefined)
  }

  /** The copy's last step, and a function that puts the copy into the document. Undefined without a sound copy. */
  async load(): Promise<{ last: Step; apply(): void } | undefined> {
    try {
      const decoder = decoding.createDecoder(await this.disk.readSpare())
      if (decoding.readVarUint(decoder) !== FORMAT_VERSION) return undefined
      const last = { name: decoding.readVarString(decoder), text: decoding.readVarString(decoder) }
      const state = decoding.readVarUint8Array(decoder)
      Y.decodeUpdate(state)
      return { last, apply: () => Y.applyUpdate(this.session.ydoc, state) }
    } catch {
      return undefined
    }
  }
}
