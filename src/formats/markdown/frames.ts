import { isListItem, type BlockShape, type Container } from '../../model/block.ts'
import { continuesTable, sharedDepth } from '../../model/nesting.ts'
import { footnoteLabel } from './escape.ts'
import type { Style } from './style.ts'

/** How an open container is written. */
export interface Frame {
  kind: Container['kind']
  /** The `prefix` of the container around it. */
  outer: string
  /** What stands before its marker, when that is the first marker on the line. */
  lead: string
  /** With the spaces after it: `- `, `12. `, `> ` or `[^a]: `. */
  marker: string
  /** What begins each further line inside it. */
  prefix: string
  loose: boolean
  /** How much an item's number grows from one to the next. */
  step: number
}

/** How many containers the block has in common with the one before. A table's rows are all in its header's. */
export function sharedFrames(previous: BlockShape | undefined, block: BlockShape, frames: readonly Frame[]): number {
  return continuesTable(previous, block) ? frames.length : sharedDepth(previous, block)
}

export function prefixOf(frames: readonly Frame[], depth = frames.length): string {
  return frames[depth - 1]?.prefix ?? ''
}

/** The text with spaces for everything but quote marks and tabs. */
export function blanked(markers: string): string {
  return markers.replace(/[^>\t]/g, ' ')
}

function frameOf({ kind, loose }: Container, outer: string, lead: string, marker: string): Frame {
  const prefix = kind === 'footnote' ? `${outer}    ` : lead + blanked(marker)
  return { kind, outer, lead, marker, prefix, loose: loose === true, step: 1 }
}

const numberOf = ({ marker }: Frame): number => parseInt(marker)
/** The character that all items of one list share. */
const signOf = ({ marker }: Frame): string => marker.trimEnd().at(-1)!

const MARKERS = {
  quote: />[ ]?/g,
  bullet: /[-+*](?:[ ]{1,4}(?! )|[ \t])?/g,
  ordered: /\d+[.)](?:[ ]{1,4}(?! )|[ \t])?/g,
  footnote: /\[\^[^\]]*\]:[ \t]*/g,
}

/** The frames of a block in a file. `head` is its text up to where its own begins; `before` are the previous block's. */
export function readFrames(
  path: readonly Container[],
  head: string,
  before: readonly Frame[],
  shared: number,
): Frame[] {
  const frames = before.slice(0, shared)
  let at = 0
  for (const { kind } of frames) if (kind === 'quote') at = head.indexOf('>', at) + 1
  for (const container of path.slice(shared)) {
    const pattern = MARKERS[container.kind]
    pattern.lastIndex = at
    const { 0: marker, index } = pattern.exec(head) ?? { 0: '', index: at }
    const lead = blanked(
      head
        .slice(0, index)
        .split(/[\r\n]/)
        .at(-1)!,
    )
    const frame = frameOf(container, prefixOf(frames), lead, /\s$/.test(marker) ? marker : `${marker} `)
    const sibling = before[frames.length]
    if (frames.length === shared && sibling && numberOf(sibling) === numberOf(frame)) frame.step = sibling.step = 0
    frames.push(frame)
    at = index + marker.length
  }
  return frames
}

export interface Surroundings {
  outer: string
  /** The container that ends where this one opens. */
  sibling?: Frame
  /** This is a further item of the sibling's list. */
  continues: boolean
  /** How the file wrote this container, or one near it. */
  model?: Frame
  /** The model is this container itself. */
  isOwn?: boolean
}

const LARGEST_NUMBER = 999_999_999

/** Chooses how to write a container, keeping to its list and, as far as that allows, to the file. */
export function openFrame(container: Container, surroundings: Surroundings, style: Style): Frame {
  const { kind, label, start = 1 } = container
  const { outer, sibling, continues, isOwn } = surroundings
  const model = surroundings.model?.kind === kind && surroundings.model.outer === outer ? surroundings.model : undefined
  if (!isListItem(container)) {
    const marker = kind === 'footnote' ? `[^${footnoteLabel(label)}]: ` : '> '
    return isOwn && model?.marker.trimEnd() === marker.trimEnd() ? model : frameOf(container, outer, outer, marker)
  }

  const pattern = continues ? sibling : model
  const signs = kind === 'ordered' ? [style.delimiter, '.', ')'] : [style.bullet, '-', '*']
  if (pattern) signs.unshift(signOf(pattern))
  // Only a change of sign tells two adjacent lists apart.
  const sign = signs.find((each) => continues || sibling?.kind !== kind || each !== signOf(sibling))!
  const loose = container.loose === true || (continues && sibling!.loose)
  const number = Math.min(Math.max(continues ? numberOf(sibling!) + sibling!.step : start, 0), LARGEST_NUMBER)
  if (isOwn && model && signOf(model) === sign) {
    const fits = continues ? model.lead.length < sibling!.prefix.length : kind === 'bullet' || numberOf(model) === start
    if (fits) return { ...model, loose }
  }
  const marker = (kind === 'ordered' ? number : '') + sign + (pattern?.marker.replace(/^\S+/, '') ?? ' ')
  return { ...frameOf(container, outer, pattern?.lead ?? outer, marker), loose, step: pattern?.step ?? 1 }
}

/** What comes before a block's own text: the markers of the containers that it opens, `[x]`, `[!NOTE]`. */
export function writeHead(
  { path, type }: BlockShape,
  frames: readonly Frame[],
  shared: number,
  lineEnd: string,
): string {
  let head = frames[shared]?.lead ?? prefixOf(frames)
  for (let depth = shared; depth < frames.length; depth++) {
    const { checked, callout, kind } = path[depth]!
    const { marker, prefix } = frames[depth]!
    const holdsText = type === 'paragraph' && depth === frames.length - 1
    const nextLine = lineEnd + (frames[depth + 1]?.lead ?? prefix)
    head += marker
    if (kind === 'quote' && callout) {
      head += `[!${callout.toUpperCase()}]${holdsText ? '' : lineEnd + prefix.trimEnd()}${nextLine}`
    } else if (isListItem(path[depth]) && checked !== undefined) {
      // Only a paragraph can follow the box on its line. What cannot interrupt a paragraph needs a blank line too.
      const interrupts = depth === frames.length - 1 && (type === 'heading' || type === 'code')
      head += `[${checked ? 'x' : ' '}]${holdsText ? ' ' : (interrupts ? '' : lineEnd + prefix.trimEnd()) + nextLine}`
    }
  }
  return head
}

/** Puts the containers' prefix before every line but the first. */
export function indent(body: string, prefix: string, lineEnd: string, blank = prefix.trimEnd()): string {
  if (!prefix && lineEnd === '\n') return body
  return body.replace(/\n(?=([^\n]?))/g, (_, next) => lineEnd + (next ? prefix : blank))
}
