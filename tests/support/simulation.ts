import { deepStrictEqual, ok } from 'node:assert'
import * as Y from 'yjs'
import { anchorOn, locate, rangesOf, spotAt } from '../../src/document/anchors.ts'
import { BlockIndex } from '../../src/document/block-index.ts'
import { deleteBlocks, joinBlock, moveBlocks, reshape, splitBlock } from '../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { addColumn, addRow, moveColumn, removeColumn } from '../../src/document/commands/tables.ts'
import { format, replaceText } from '../../src/document/commands/text.ts'
import { rootsOf } from '../../src/document/layout.ts'
import { paragraph } from '../../src/model/block.ts'
import { CELL, plain } from '../../src/model/inline.ts'
import { rangeIn } from '../../src/model/range.ts'
import { fill, reloaded, replica, row } from './documents.ts'

export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1
  return (limit) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) % limit
  }
}

/** The document as plain arrays, with an entry for each character. */
const plainView = (doc) =>
  [...doc.blocks()].map(({ id, type, runs }) => ({
    id,
    type,
    chars: runs.flatMap(({ text, marks }) => [...text].map((char) => ({ char, bold: !!marks.bold }))),
  }))

const charsOf = (doc) => [...doc.ids().flatMap((id) => [...doc.text(id).replaceAll(CELL, '')])]

/**
 * Three replicas edit at random while updates arrive late and out of order. Every typed character is different, so
 * each can be followed.
 */
export class Simulation {
  typed = new Map()
  removers = new Map()
  everBold = new Set()
  anchors = []

  constructor(seed, { withUndo, withTables }) {
    Object.assign(this, { random: seededRandom(seed), withUndo })
    this.replicas = [0, 1, 2].map((number) => this.createReplica(number))
    const text = () => this.newText(null, 5)
    const table = withTables ? [row(text(), text()), row(text(), text())] : []
    fill(this.replicas[0].doc, text(), text(), ...table, text())
    this.deliverAll()
  }

  createReplica(number) {
    const doc = replica(this.random(2 ** 30) * 3 + number)
    // The mirror learns of changes only from the reports, as a view would.
    const self = { doc, inbox: [], mirror: new Map(doc.ids().map((id) => [id, doc.block(id)])), order: doc.ids() }
    doc.$change.listen(({ changed, removed, structural }) => {
      for (const id of removed) ok(self.mirror.delete(id))
      for (const id of changed) self.mirror.set(id, doc.block(id))
      if (structural) self.order = doc.ids()
    })
    doc.ydoc.on('update', (update, origin) => {
      if (origin !== 'remote') for (const other of this.replicas) if (other !== self) other.inbox.push(update)
    })
    return self
  }

  newText(author, length) {
    let text = ''
    while (text.length < length) {
      text += String.fromCharCode(0x4e00 + this.typed.size)
      this.typed.set(text.at(-1), author)
    }
    return text
  }

  deliverOne(self) {
    Y.applyUpdate(self.doc.ydoc, self.inbox.splice(this.random(self.inbox.length), 1)[0], 'remote')
  }

  deliverAll() {
    for (let self; (self = this.replicas.find(({ inbox }) => inbox.length > 0));) this.deliverOne(self)
  }

  step() {
    const self = this.replicas[this.random(3)]
    if (this.random(4) === 0)
      for (let count = this.random(self.inbox.length + 1); count > 0; count--) this.deliverOne(self)
    const { history } = self.doc
    const choice = this.withUndo ? this.random(12) : null
    if (choice === 0) this.editUndoRedo(self)
    else if (choice === 1 || choice === 2) this.watch(self, () => history.undo(), true)
    else if (choice === 3) this.watch(self, () => history.redo(), true)
    else this.watch(self, () => this.edit(self))
    if (this.random(5) === 0) this.check(self)
  }

  /** Runs a local action and notes which characters it removed. */
  watch(self, action, undoes = false) {
    const before = charsOf(self.doc)
    action()
    const after = charsOf(self.doc)
    const countIn = (chars, char) => chars.filter((other) => other === char).length
    for (const char of before.filter((char) => countIn(after, char) < countIn(before, char))) {
      const removers = this.removers.get(char) ?? new Set()
      if (undoes) ok(this.typed.get(char) === self || removers.has(self), 'undo removed foreign text')
      this.removers.set(char, removers.add(self))
    }
  }

  /** With nothing in between, undo and redo give back exactly the two states. */
  editUndoRedo(self) {
    const { doc } = self
    const [before, fingerprint] = [plainView(doc), doc.fingerprint]
    this.watch(self, () => this.edit(self))
    if (doc.fingerprint === fingerprint) return
    const after = plainView(doc)
    this.watch(self, () => doc.history.undo(), true)
    deepStrictEqual(plainView(doc), before, 'undo did not restore the document')
    this.watch(self, () => doc.history.redo(), true)
    deepStrictEqual(plainView(doc), after, 'redo did not restore the edit')
  }

  /** Applies one command to the document and to plain arrays, and requires the same result. */
  edit(self) {
    const { random } = this
    const { doc } = self
    const view = plainView(doc)
    const at = random(view.length)
    const { id, type, chars } = view[at]
    const from = random(chars.length + 1)
    const to = from + random(chars.length - from + 1)
    const bold = random(3) === 0
    const newRuns = (length) => plain(this.newText(self, length), bold ? { bold } : {})
    const charsFor = (runs) =>
      [...(runs[0]?.text ?? '')].map((char) => (bold && this.everBold.add(char), { char, bold }))
    const isText = ({ char }) => char !== CELL

    const anyBlock = {
      type() {
        const runs = newRuns(1 + random(4))
        replaceText(doc, id, from, from, runs)
        chars.splice(from, 0, ...charsFor(runs))
      },
      delete() {
        replaceText(doc, id, from, to, [])
        chars.splice(from, to - from, ...chars.slice(from, to).filter((entry) => !isText(entry)))
      },
      format: () => {
        format(doc, rangeIn(id, from, to), { bold: bold || null })
        for (const entry of chars.slice(from, to).filter(isText)) if ((entry.bold = bold)) this.everBold.add(entry.char)
      },
      move() {
        const [block] = view.splice(at, 1)
        const target = random(view.length + 1)
        moveBlocks(doc, [id], view[target - 1]?.id ?? null)
        view.splice(target, 0, block)
      },
      insertBlocks() {
        const contents = Array.from({ length: 1 + random(2) }, () => newRuns(random(5)))
        const target = random(view.length + 1)
        const ids = insertBlocks(doc, view[target - 1]?.id ?? null, contents.map(paragraph))
        view.splice(target, 0, ...ids.map((id, i) => ({ id, type: 'paragraph', chars: charsFor(contents[i]) })))
        return !doc.has(id)
      },
      deleteBlock() {
        deleteBlocks(doc, [id])
        view.splice(at, 1)
        return view.length === 0
      },
      anchor: () => {
        if (!chars[from] || !isText(chars[from])) return
        const [anchor, spot] = [
          anchorOn(doc, rangeIn(id, from, from + 1)),
          spotAt(doc, { block: id, offset: from + 1 }),
        ]
        this.anchors.push({ anchor, spot, char: chars[from].char })
      },
    }
    const textBlock = {
      split() {
        const [left, right] = splitBlock(doc, { block: id, offset: from })
        const tail = chars.splice(from)
        const types = tail.length === 0 ? [type, 'paragraph'] : from === 0 ? ['paragraph', type] : [type, type]
        view.splice(at, 1, { id: left, type: types[0], chars }, { id: right, type: types[1], chars: tail })
      },
      join() {
        if (at === 0 || view[at - 1].type === 'row') return
        joinBlock(doc, id)
        view[at - 1].chars.push(...view.splice(at, 1)[0].chars)
      },
      reshape: () => reshape(doc, [id], { type: (view[at].type = random(2) ? 'heading' : 'paragraph') }),
    }
    const columns = doc.shape(id).align?.length
    const tableRow = {
      addRow: () => (addRow(doc, id, 'below'), true),
      addColumn: () => (addColumn(doc, id, random(columns + 1)), true),
      moveColumn: () => (moveColumn(doc, id, random(columns), random(columns)), true),
      removeColumn: () => (removeColumn(doc, id, random(columns)), true),
    }
    const commands = { ...anyBlock, ...(type === 'row' ? tableRow : textBlock) }
    const names = [
      ...Object.keys(commands),
      'type',
      'type',
      'anchor',
      ...(type === 'row' ? [] : ['split', 'split', 'join']),
    ]
    const name = names[random(names.length)]
    const beyondPlainArrays = commands[name]()
    if (!beyondPlainArrays) deepStrictEqual(plainView(doc), view, `${name} differs from the same edit on plain arrays`)
  }

  /** The index, and what its reports told a view, equal a fresh reading. Anchors are on their characters. */
  check({ doc, mirror, order }, synced = false) {
    const index = synced ? reloaded(doc).index : new BlockIndex(rootsOf(doc.ydoc))
    const fresh = [...index.heads()].map((head) => index.block(head, false))
    deepStrictEqual([...doc.blocks()], fresh)
    deepStrictEqual(
      order.map((id) => mirror.get(id)),
      fresh,
    )
    deepStrictEqual(
      doc.ids().map((id) => doc.rankOf(id)),
      [...fresh.keys()],
    )
    for (const { anchor, spot, char } of this.anchors) {
      const [range] = rangesOf(doc, anchor)
      const place = locate(doc, spot)
      if (place) ok(place.offset <= doc.text(place.block).length, 'a spot lies outside its block')
      if (range)
        deepStrictEqual(
          [doc.text(range.from.block)[range.from.offset], doc.text(place.block)[place.offset - 1]],
          [char, char],
        )
      else if (synced) ok(!charsOf(doc).includes(char) || this.removers.get(char)?.size > 1, 'an anchor came loose')
    }
  }

  finish() {
    this.deliverAll()
    const [{ doc }] = this.replicas
    for (const self of this.replicas) {
      this.check(self, true)
      deepStrictEqual([[...self.doc.blocks()], self.doc.fingerprint], [[...doc.blocks()], doc.fingerprint])
    }
    const chars = charsOf(doc)
    for (const char of this.typed.keys()) ok(chars.includes(char) || this.removers.has(char), 'lost a character')
    for (const char of chars.filter((char, position) => chars.indexOf(char) !== position)) {
      ok(this.withUndo && this.removers.get(char)?.size > 1, 'doubled a character that only one replica restored')
    }
    for (const { char, bold } of plainView(doc).flatMap((block) => block.chars)) {
      ok(!bold || this.everBold.has(char), 'a mark strayed')
    }
  }
}
