import type * as Y from 'yjs'
import type { Credit } from './layout.ts'

export interface Person {
  /** Stays the same across sessions and renamings. */
  id: string
  name: string
}

const UNKNOWN = 'Writer'

/** Who is behind each Yjs client, and so behind each character. */
export class People {
  me: Person = { id: 'anonymous', name: UNKNOWN }

  constructor(
    private ydoc: Y.Doc,
    private people: Y.Map<string>,
  ) {}

  creditOf(client: number): Credit {
    return { name: this.people.get(this.people.get(`${client}`) ?? '') ?? UNKNOWN, source: 'human' }
  }

  isMe(client: number): boolean {
    return this.people.get(`${client}`) === `person/${this.me.id}`
  }

  /** Whether this person has ever written in the document. */
  get known(): boolean {
    return this.people.has(`person/${this.me.id}`)
  }

  /** Records the writer, if that is news. Only a write calls this, so reading a document leaves no trace in it. */
  sign(): void {
    const person = `person/${this.me.id}`
    if (!this.isMe(this.ydoc.clientID)) this.people.set(`${this.ydoc.clientID}`, person)
    if (this.people.get(person) !== this.me.name) this.people.set(person, this.me.name)
  }
}
