import type * as Y from 'yjs'
import type { StetDocument } from './document.ts'

/** Named JSON values beside the text, such as comments. Of two concurrent writes to one name, one wins. */
export class Records<T> {
  #map: Y.Map<string>

  constructor(
    private doc: StetDocument,
    name: string,
  ) {
    this.#map = doc.ydoc.getMap(name)
  }

  get(name: string): T | undefined {
    const json = this.#map.get(name)
    return json === undefined ? undefined : (JSON.parse(json) as T)
  }

  names(): string[] {
    return [...this.#map.keys()]
  }

  /** A command like any other: undoable, unless a `change` around it says not. Undefined removes the record. */
  set(name: string, value: T | undefined): void {
    this.doc.change((writer) => writer.set(this.#map, name, JSON.stringify(value)))
  }

  /**
   * Calls back with the names that a transaction changed, before the document's `$change` for it. Blocks and anchors
   * can be read there. Returns a function that stops listening.
   */
  listen(listener: (names: ReadonlySet<string>, local: boolean) => void): () => void {
    const observer = (event: Y.YMapEvent<string>): void => listener(event.keysChanged, event.transaction.local)
    this.#map.observe(observer)
    return () => this.#map.unobserve(observer)
  }
}
