import { atom } from 'nanostores'
import { keydownHandler } from 'prosemirror-keymap'
import type { EditorView } from 'prosemirror-view'
import type { Command } from '../editor/commands.ts'

export type { Command }

/** Everything that the writer can do by name. Keys, the palette and the menus all run these. */
export class Commands {
  readonly $all = atom<readonly Command[]>([])
  #handlers = new Map<boolean, ReturnType<typeof keydownHandler>>()

  /** Returns a function that removes them again. */
  add(...commands: Command[]): () => void {
    this.#set([...this.$all.get().filter(({ id }) => !commands.some((added) => added.id === id)), ...commands])
    return () => this.#set(this.$all.get().filter((command) => !commands.includes(command)))
  }

  /** False if there is no such command, or it cannot run now. */
  run(id: string): boolean {
    const command = this.$all.get().find((candidate) => candidate.id === id)
    if (!command || command.enabled?.() === false) return false
    command.run()
    return true
  }

  /** Runs the command that a key is bound to. */
  handleKey(view: EditorView, event: KeyboardEvent, inText: boolean): boolean {
    if (!this.#handlers.has(inText)) {
      const usable = this.$all.get().filter((command) => inText || !command.inText)
      const bindings = usable.flatMap(({ id, keys = [] }) => [keys].flat().map((key) => [key, () => this.run(id)]))
      this.#handlers.set(inText, keydownHandler(Object.fromEntries(bindings)))
    }
    return this.#handlers.get(inText)!(view, event)
  }

  #set(commands: readonly Command[]): void {
    this.#handlers.clear()
    this.$all.set(commands)
  }
}
