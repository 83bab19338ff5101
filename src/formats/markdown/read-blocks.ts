import type { StateBlock, Token } from 'markdown-it'
import { isListItem, NO_PATH, type Align, type BlockContent, type Callout, type Container } from '../../model/block.ts'
import { definitionText } from '../../model/definitions.ts'
import { joinCells, plain, textOf, type Run } from '../../model/inline.ts'
import { checkLimit, LIMITS } from '../../model/limits.ts'
import { continuing } from '../../model/nesting.ts'
import { startWatching } from './block-rules.ts'
import { refuseIfPastLimits } from './count-blocks.ts'
import { markdown } from './dialect.ts'
import { frontMatter } from './front-matter.ts'
import { readHtmlProse } from './html-prose.ts'
import { isLineBreak, sizedImageOfTag } from './html-tags.ts'
import { blockState, EMBEDDED_IMAGE, withoutPrefixes } from './lines.ts'
import { readInline } from './read-inline.ts'
import type { Scope } from './scope.ts'

/** Markdown has no empty paragraph. This one shows as a blank line, and is read as empty. */
export const EMPTY_PARAGRAPH = '&nbsp;'
export const PAGE_BREAK = '<!-- pagebreak -->'

const LABEL = /^\[((?:[^\\\]]|\\[^])*)\]:[ \t\n]*/
const TASK = /^\[([ xX])\](?:[ \t]+|(?=\n)|$)/

/** Where a block lies: its first line, that of its own text (after any markers) and its last line. */
export interface Place {
  first: number
  bodyLine: number
  /** The offset of its own text. */
  body: number
  last: number
}

export interface Reading {
  blocks: BlockContent[]
  places: Place[]
  /** The offsets at which each line begins and ends. */
  lineStarts: readonly number[]
  lineEnds: readonly number[]
}

interface OpenList {
  items: Container[]
  start: number
  /** The list comes straight after another of its kind. */
  follows: boolean
  loose: boolean
}

/** Flattens markdown-it's tokens into blocks. */
class BlockReader {
  readonly blocks: BlockContent[] = []
  readonly places: Place[] = []
  private path: Container[] = []
  private lists: OpenList[] = []
  /** The line of each container that has opened and holds no block yet. */
  private opened: number[] = []
  private table = { table: '', align: [] as Align[] }
  private tokens: Token[]

  constructor(
    private state: StateBlock,
    private scope: Scope,
    private starts: Uint32Array,
  ) {
    this.tokens = state.tokens
  }

  read(): void {
    for (let index = 0; index < this.tokens.length; index++) index = this.readToken(index)
  }

  /** Returns the index of the last token that it used. */
  private readToken(index: number): number {
    const token = this.tokens[index]!
    const { type, map } = token
    switch (type) {
      case 'paragraph_open':
        this.paragraph(token, this.tokens[index + 1]!.content, this.tokens[index - 1]?.type === 'list_item_open')
        return index + 2
      case 'heading_open': {
        const runs = this.inline(this.tokens[index + 1]!.content)
        this.add({ type: 'heading', path: NO_PATH, level: Number(token.tag[1]), runs }, map!)
        return index + 2
      }
      case 'fence':
      case 'code_block': {
        const language = markdown.utils.unescapeAll(token.info.trim())
        const text = token.content.endsWith('\n') ? token.content.slice(0, -1) : token.content
        if (language === 'math') this.source('math', text, map!)
        else this.source('code', text, map!, language)
        break
      }
      case 'math_block':
        this.source('math', token.content, map!)
        break
      case 'hr':
        this.add({ type: 'divider', path: NO_PATH, runs: [] }, map!)
        break
      case 'html_block':
        this.html(token.content.trim(), map!)
        break
      case 'reference_definition':
        this.definition(map!)
        break
      case 'table_open':
        this.table = { table: `t${this.blocks.length}`, align: [] }
        break
      case 'tr_open':
        return this.row(index)
      case 'bullet_list_open':
      case 'ordered_list_open': {
        const follows = this.tokens[index - 1]?.type === type.replace('open', 'close')
        this.lists.push({ items: [], start: Number(token.attrGet('start') ?? 1), follows, loose: false })
        break
      }
      case 'bullet_list_close':
      case 'ordered_list_close': {
        const { items, loose } = this.lists.pop()!
        if (loose) for (const item of items) item.loose = true
        break
      }
      case 'list_item_open':
        this.item(token)
        break
      case 'blockquote_open':
        this.open({ kind: 'quote', starts: true, ...(token.info && { callout: token.info as Callout }) }, token)
        break
      case 'footnote_open':
        this.open({ kind: 'footnote', starts: true, label: token.info }, token)
        break
      case 'list_item_close':
      case 'blockquote_close':
      case 'footnote_close':
        this.close()
    }
    return index
  }

  private inline(source: string): Run[] {
    if (source.length <= LIMITS.blockCharacters) return readInline(source, this.scope)
    checkLimit('blockCharacters', source.replace(EMBEDDED_IMAGE, '').length, 'characters in one block')
    const runs = readInline(source, this.scope)
    checkLimit('blockCharacters', textOf(runs).length, 'characters in one block')
    return runs
  }

  add(block: BlockContent, [bodyLine, end]: [number, number], body = this.starts[bodyLine]!): void {
    checkLimit('blocks', this.blocks.length + 1, 'blocks')
    this.places.push({ first: this.opened[0] ?? bodyLine, bodyLine, body, last: end - 1 })
    this.blocks.push(block)
    if (this.path.length > 0) block.path = [...this.path]
    if (this.opened.length === 0) return
    this.path = continuing(this.path)
    this.opened = []
  }

  source(type: 'code' | 'math' | 'raw', text: string, lines: [number, number], language?: string): void {
    checkLimit('blockCharacters', text.length, 'characters in one block')
    this.add({ type, path: NO_PATH, ...(language && { language }), runs: plain(text) }, lines)
  }

  private open(container: Container, { map }: Token): void {
    this.opened.push(map![0])
    checkLimit('nesting', this.path.push(container), 'levels of nesting')
  }

  private close(): void {
    const line = this.opened.at(-1)
    if (line !== undefined) {
      this.add({ type: 'paragraph', path: NO_PATH, runs: [] }, [line, line + 1], this.state.eMarks[line])
    }
    this.path.pop()
  }

  private item(token: Token): void {
    const list = this.lists.at(-1)!
    const item: Container = { kind: token.info ? 'ordered' : 'bullet', starts: true }
    if (list.items.push(item) === 1) {
      if (list.follows) item.newList = true
      if (list.start !== 1) item.start = list.start
    }
    this.open(item, token)
  }

  private paragraph({ map, hidden }: Token, source: string, opensItem: boolean): void {
    const container = this.path.at(-1)
    if (!hidden && isListItem(container)) this.lists.at(-1)!.loose = true
    const task = opensItem && TASK.exec(source)
    if (task) {
      container!.checked = task[1] !== ' '
      source = markdown.utils.asciiTrim(source.slice(task[0].length))
      if (!source) return
    }
    const runs = source === EMPTY_PARAGRAPH ? [] : this.inline(source)
    this.add({ type: 'paragraph', path: NO_PATH, runs }, map!, this.starts[map![0]]! + (task ? task[0].length : 0))
  }

  private html(source: string, lines: [number, number]): void {
    if (/^<!--\s*pagebreak\s*-->$/i.test(source)) this.add({ type: 'pagebreak', path: NO_PATH, runs: [] }, lines)
    else {
      const isInline = isLineBreak(source) || sizedImageOfTag(source)
      if (!isInline) checkLimit('blockCharacters', source.replace(EMBEDDED_IMAGE, '').length, 'characters in one block')
      const runs = isInline ? this.inline(source) : readHtmlProse(source)
      if (runs) this.add({ type: 'paragraph', path: NO_PATH, runs }, lines)
      else this.source('raw', source, lines, 'html')
    }
  }

  /** markdown-it keeps only the first definition of a label, so each is read from its own lines. */
  private definition(lines: [number, number]): void {
    const own = this.state.src.slice(this.starts[lines[0]], this.state.eMarks[lines[1] - 1])
    const source = this.path.length > 0 ? withoutPrefixes(own) : own
    const [opening = '', name = ''] = LABEL.exec(source) ?? []
    const { str: href, pos } = markdown.helpers.parseLinkDestination(source, opening.length, source.length)
    const rest = source.slice(pos || source.length).trim()
    const text = definitionText({ href, title: markdown.helpers.parseLinkTitle(rest, 0, rest.length).str })
    checkLimit('blockCharacters', text.length, 'characters in one block')
    this.add({ type: 'definition', path: NO_PATH, label: name.trim().replace(/\s+/g, ' '), runs: plain(text) }, lines)
  }

  /** The header's lines include the row of dashes. */
  private row(index: number): number {
    const [line] = this.tokens[index]!.map!
    const isHeader = this.table.align.length === 0
    const cells: Run[][] = []
    for (; this.tokens[index + 1]!.type !== 'tr_close'; index += 3) {
      const style = String(this.tokens[index + 1]!.attrGet('style'))
      if (isHeader) this.table.align.push((style.split(':')[1] as Align | undefined) ?? null)
      cells.push(this.inline(this.tokens[index + 2]!.content))
    }
    checkLimit('tableColumns', cells.length, 'columns in a table')
    this.add({ type: 'row', path: NO_PATH, ...this.table, runs: joinCells(cells) }, [line, line + (isHeader ? 2 : 1)])
    return index
  }
}

/** Reads normalised Markdown, adding what it defines to `scope`. Only the top of a file can hold front matter. */
export function readBlocks(text: string, scope: Scope, isTopOfFile = false): Reading {
  const state = blockState(text, scope)
  const reader = new BlockReader(state, scope, startWatching(state))
  const matter = isTopOfFile ? frontMatter(text) : undefined
  if (matter) reader.source('raw', matter.content, [0, matter.lines], matter.language)
  if (state.lineMax > LIMITS.blocks) refuseIfPastLimits(state, matter?.lines ?? 0)
  markdown.block.tokenize(state, matter?.lines ?? 0, state.lineMax)
  reader.read()
  return { blocks: reader.blocks, places: reader.places, lineStarts: state.bMarks, lineEnds: state.eMarks }
}
