import type { StetDocument } from '../document/document.ts'
import { isStoredImage } from '../model/address.ts'
import { titleOf } from '../model/block.ts'
import { ATOM, CELL } from '../model/inline.ts'
import { eachInSlices } from '../model/pacer.ts'
import { onPage } from '../model/page.ts'
import { keepImages } from '../storage/images.ts'
import { getDocument, putDocument, type Summary } from '../storage/library.ts'
import { requestPersistence } from '../storage/persistence.ts'
import { isUntouched } from '../archive/state.ts'
import { listedChanges, staleSince } from './listing-state.ts'
import { perSession, type Session } from './session.ts'
import { wordCountOf } from './word-count.ts'

export interface Listing extends Summary {
  /** Of the text that the listing was made from. */
  fingerprint?: string
  /** The title of the document that this one was duplicated from. */
  copyOf?: string
}

/** The pause in typing after which the listing is written. It grows with the cost of writing it. */
const pauseFor = (doc: StetDocument): number => 400 + doc.count / 4

/** Writes a document's row in the list and its search text, and claims its images. */
export async function putListing(session: Session, details: Partial<Listing> = {}): Promise<void> {
  const { id, doc } = session
  const listing = { ...details, id, title: titleOf(doc.blocks()), fingerprint: doc.fingerprint }
  const count = wordCountOf(session)
  const lines: string[] = []
  const images = new Set<string>()
  await eachInSlices(doc.ids(), (block) => {
    const text = doc.text(block)
    lines.push(text.replaceAll(ATOM, '').replaceAll(CELL, ' '))
    if (!text.includes(ATOM)) return
    for (const { marks } of doc.block(block)!.runs)
      if (marks.image && isStoredImage(marks.image.src)) images.add(marks.image.src)
  })
  await Promise.all([putDocument({ ...listing, words: count.now() }, lines.join('\n')), keepImages(id, images)])
}

/** Keeps an open document's listing up to date. A key only moves a timer. */
class LibraryEntry {
  #timer?: ReturnType<typeof setTimeout>
  #isStale = true
  #hasAskedToPersist = false
  #writing = Promise.resolve()
  #stops: (() => void)[]

  constructor(private session: Session) {
    this.#stops = [
      session.doc.$change.listen(() => this.#changed()),
      session.log.$status.listen((_, before) => before === 'failed' && this.#changed()),
      onPage(['visibilitychange', 'pagehide'], () => void this.update()),
    ]
    void this.update()
  }

  /** Resolves when the list shows the document as it is now. It never rejects: the log reports storage faults. */
  update(): Promise<void> {
    clearTimeout(this.#timer)
    if (!this.#isStale) return this.#writing
    this.#isStale = false
    return (this.#writing = this.#writing.then(() => this.#write()).catch(() => void (this.#isStale = true)))
  }

  /** Writes nothing more, as the document has been deleted. */
  abandon(): void {
    this.#isStale = false
    listedChanges.set(this.session, this.session.doc.$change.get())
    this.close()
  }

  close(): void {
    for (const stop of this.#stops.splice(0)) stop()
    void this.update()
  }

  #changed(): void {
    this.#isStale = true
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => void this.update(), pauseFor(this.session.doc))
  }

  async #write(): Promise<void> {
    const { id, doc, log } = this.session
    if (isUntouched(doc.ydoc) || log.readOnly) return
    if (doc.people.known && !this.#hasAskedToPersist) {
      this.#hasAskedToPersist = true
      void requestPersistence()
    }
    const change = doc.$change.get()
    const listing: Listing | undefined = await getDocument(id)
    if (listing?.fingerprint !== doc.fingerprint) await putListing(this.session)
    listedChanges.set(this.session, change)
    if (staleSince(id).get() && change === doc.$change.get()) staleSince(id).set(0)
  }
}

export const libraryEntryOf = perSession((session) => new LibraryEntry(session))
