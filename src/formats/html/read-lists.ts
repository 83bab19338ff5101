import type { Frame } from '../builder.ts'
import { attributeOf, findAll, has, matchClass, numberOf, textIn, type Element } from './dom.ts'
import type { Context } from './flow.ts'
import type { Reading, Rule } from './reading.ts'

const LIST_TAGS = new Set(['ul', 'ol', 'menu', 'dir'])

/** Reads the element's content into a container, which gets an empty paragraph if there is nothing else. */
export function readInto(frames: readonly Frame[], element: Element, context: Context, reading: Reading): void {
  reading.flow.settle()
  reading.readChildren(element, { ...context, frames, list: undefined })
  const builder = reading.flow.settle()
  if (!builder.isIn(frames.at(-1)!)) builder.add({ type: 'paragraph', runs: [] }, frames)
}

const readList: Rule = (element, context, reading) => {
  if (!LIST_TAGS.has(element.tagName)) return false
  // Google Docs and Apple's programs put a sublist after its item instead of inside it.
  const parent = context.list?.lastItem
  const level = matchClass(element, /^lst-kix_\w+-(\d)$/)
  const list = {
    ordered: element.tagName === 'ol',
    next: numberOf(element, 'start') ?? 1,
    loose: has(element, 'data-loose'),
    level: level === undefined ? undefined : Number(level),
  }
  reading.flow.settle()
  reading.readChildren(element, { ...context, frames: parent ? [...context.frames, parent] : context.frames, list })
  reading.flow.settle()
  return true
}

function checkedState(item: Element): boolean | undefined {
  const stated = attributeOf(item, 'aria-checked') ?? attributeOf(item, 'data-checked')
  if (stated !== undefined) return stated !== 'false'
  const [box] = findAll(item, ({ tagName }) => tagName === 'input' || LIST_TAGS.has(tagName))
  return box && attributeOf(box, 'type')?.toLowerCase() === 'checkbox' ? has(box, 'checked') : undefined
}

const readItem: Rule = (element, context, reading) => {
  if (element.tagName !== 'li') return false
  const list = context.list ?? { ordered: false, next: 1, loose: false }
  const number = numberOf(element, 'value') ?? list.next
  const checked = checkedState(element)
  const frame: Frame = {
    container: { kind: list.ordered ? 'ordered' : 'bullet' },
    list: attributeOf(element, 'data-listid') ?? context.list,
    number,
  }
  if (checked !== undefined) frame.container.checked = checked
  if (list.loose) frame.container.loose = true
  list.next = number + 1
  list.lastItem = frame

  // Word Online and Google Docs files write a flat row of lists, and state each item's level.
  const level = numberOf(element, 'data-aria-level') ?? list.level
  const items = level === undefined ? [frame] : reading.flow.settle().itemAt(level, frame)
  readInto([...context.frames, ...items], element, context, reading)
  return true
}

/** Desktop Word writes an item as a paragraph that names its list and level, and starts with its marker as text. */
const readWordItem: Rule = (element, context, reading, style) => {
  const [, list, level] = /^(l\d+) level(\d+)/.exec(style['mso-list'] ?? '') ?? []
  if (!list || !/^(p|div)$/.test(element.tagName)) return false
  const [markerElement] = findAll(element, (child) => reading.sheet.styleOf(child)['mso-list'] === 'ignore')
  if (!markerElement && context.frames.at(-1)?.number !== undefined) return false
  const marker = markerElement ? textIn(markerElement).trim().slice(0, 40) : ''
  const format = reading.sheet.rule(`@list ${list}:level${level}`)?.['mso-level-number-format']
  const ordered = format ? !/bullet|image/.test(format) : /\d|\p{L}[.)]/u.test(marker)

  const builder = reading.flow.settle()
  const before = builder.openItems()
  const frame: Frame = { container: { kind: ordered ? 'ordered' : 'bullet' }, list }
  const items = builder.itemAt(Number(level), frame)
  const sibling = before[items.length - 1]
  const digits = /(\d{1,9})\D*$/.exec(marker)?.[1]
  frame.number = digits ? Number(digits) : sibling?.list === list ? sibling.number! + 1 : 1
  readInto([...context.frames, ...items], element, context, reading)
  return true
}

export const LIST_RULES = [readList, readItem, readWordItem]
