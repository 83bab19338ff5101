import { consume } from '@lit/context'
import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { live } from 'lit/directives/live.js'
import type { ReadableAtom } from 'nanostores'
import { sessionContext } from '../../src/app/context.ts'
import type { Session } from '../../src/app/session.ts'
import { toggleTask } from '../../src/editor/actions/blocks.ts'
import type { Look } from '../../src/editor/looks.ts'
import type { BlockElement } from '../../src/editor/node-views.ts'
import { isListItem, isSource, type Block, type BlockId, type Container } from '../../src/model/block.ts'
import { ATOM, textOf } from '../../src/model/inline.ts'
import { Watch } from '../watch.ts'

const TYPES = ['paragraph', 'heading', 'code', 'math', 'row', 'divider', 'pagebreak', 'definition', 'raw']
const RAW_LABELS: Record<string, string> = {
  html: 'HTML',
  yaml: 'Front matter',
  toml: 'Front matter',
}
const BULLETS = ['•', '◦', '▪']
const CALLOUT_LABEL_PX = 34

const indentOf = ({ kind, callout }: Container): number => (kind !== 'quote' ? 28 : callout ? 18 : 20)
const indentUpTo = (path: readonly Container[], depth: number): number =>
  path.slice(0, depth).reduce((sum, container) => sum + indentOf(container), 0)

function setAttribute(element: Element, name: string, value: string | boolean | undefined): void {
  const text = value === true ? '' : value || null
  if (text === null) element.removeAttribute(name)
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text)
}

/**
 * One block. ProseMirror owns the text in `content`; this element follows the block's store and draws the rest:
 * markers, quote bars, tick boxes and previews.
 */
@customElement('stet-block')
export class StetBlock extends LitElement implements BlockElement {
  @consume({ context: sessionContext }) session!: Session
  @property({ attribute: false }) look: Look | undefined
  blockId!: BlockId
  content!: HTMLElement
  /** A block that is not in the document, such as a proposed one, to draw instead. */
  shown?: ReadableAtom<Block>
  #block = new Watch(this, () => this.shown ?? this.session.doc.$block(this.blockId))
  #styledFor?: unknown[]
  #colouring?: { update(language: string): void; stop(): void }

  override connectedCallback(): void {
    super.connectedCallback()
    // The window measures blocks as soon as it has drawn them.
    this.performUpdate()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#colouring?.stop()
    this.#colouring = undefined
  }

  /** It joins the element only when there is something to draw, which for a plain paragraph there is not. */
  protected override createRenderRoot(): HTMLElement {
    return Object.assign(document.createElement('div'), { className: 'stet-chrome', contentEditable: 'false' })
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected
  }

  protected override render(): TemplateResult | typeof nothing {
    const block = this.#block.value
    if (!block || !this.look) return nothing
    this.#describe(block, this.look)
    const preview = block.type === 'math' || (block.type === 'code' && block.language === 'mermaid')
    const chrome = this.renderRoot as HTMLElement
    if (block.path.length === 0 && !preview) return (chrome.remove(), nothing)
    if (!chrome.parentNode) this.append(chrome)
    if (preview) void import('./stet-preview.ts')
    return html`${block.path.map((_, depth) => this.#renderContainer(block, depth))}${
      preview
        ? html`<stet-preview .kind=${block.type} .source=${textOf(block.runs)} @mousedown=${this.#edit}></stet-preview>`
        : nothing
    }`
  }

  protected override updated(): void {
    const block = this.#block.value
    const language = block?.type === 'code' || block?.type === 'raw' ? (block.language ?? '') : ''
    if (this.#colouring || !language) return this.#colouring?.update(language)
    void import('./colouring.ts').then(({ Colouring }) => {
      if (this.isConnected) (this.#colouring ??= new Colouring(this.content)).update(language)
    })
  }

  /** Sets the attributes that the styles and screen readers go by. */
  #describe({ type, path, level, language, label: name, runs }: Block, look: Look): void {
    setAttribute(this, 'data-empty', runs.length === 0)
    setAttribute(this, 'data-figure', runs.length === 1 && runs[0]!.text === ATOM && 'image' in runs[0]!.marks)
    const state = [type, JSON.stringify(path), level, language, name, look]
    if (state.every((part, at) => part === this.#styledFor?.[at])) return
    this.#styledFor = state

    const { row, list, opensFrom, closesFrom } = look
    const isItem = isListItem(path.at(-1)) && opensFrom < path.length
    const label =
      type === 'raw' ? (RAW_LABELS[language!] ?? 'Source') : type === 'code' ? language?.split(/[\s,{]/)[0] : undefined
    const calloutsFrom = (depth: number): number => path.slice(depth).filter(({ callout }) => callout).length
    const attributes = {
      'data-id': this.blockId,
      'data-type': TYPES.includes(type) ? type : 'unknown',
      'data-level': level?.toString(),
      'data-preview': type === 'math' || language === 'mermaid',
      'data-inside': path.at(-1)?.callout ? 'callout' : path.at(-1)?.kind,
      'data-done': path.at(-1)?.checked,
      'data-first': (row ?? list)?.first,
      'data-last': (row ?? list)?.last,
      dir: row || isSource({ type, path }) ? 'ltr' : 'auto',
      role: row ? 'table' : isItem && type === 'paragraph' && path.at(-1)!.checked === undefined ? 'list' : undefined,
    }
    for (const [name, value] of Object.entries(attributes)) setAttribute(this, name, value)
    setAttribute(this.content, 'role', row ? 'row' : attributes.role && 'listitem')
    setAttribute(this.content, 'data-label', label)
    setAttribute(this.content, 'data-defines', name)
    const lengths = {
      '--indent': indentUpTo(path, path.length),
      '--outdent': calloutsFrom(0) * 16,
      '--room-above': calloutsFrom(opensFrom) * CALLOUT_LABEL_PX,
      '--room-below': calloutsFrom(closesFrom) * 12,
    }
    for (const [name, px] of Object.entries(lengths)) this.style.setProperty(name, px ? `${px}px` : null)
    this.style.setProperty('--columns', row?.widths.map((width) => `minmax(0,${width}fr)`).join(' ') ?? null)
  }

  #renderContainer({ path, runs }: Block, depth: number): TemplateResult | typeof nothing {
    const { kind, callout, checked, label } = path[depth]!
    const { opensFrom, closesFrom, numbers } = this.look!
    const [opens, at] = [depth >= opensFrom, `--at:${indentUpTo(path, depth)}px`]
    if (kind === 'quote') {
      return html`<span
        class="stet-rail"
        style=${at}
        data-callout=${callout ?? nothing}
        ?data-opens=${opens}
        ?data-closes=${depth >= closesFrom}
      ></span>`
    }
    if (!opens) return nothing
    if (checked !== undefined) {
      const name = textOf(runs).slice(0, 80).toWellFormed().trim() || 'To-do'
      return html`<span class="stet-marker" style=${at}
        ><input
          type="checkbox"
          tabindex="-1"
          aria-label=${name}
          .checked=${live(checked)}
          ?disabled=${this.shown !== undefined}
          @mousedown=${keepCaret}
          @change=${() => this.#tick(depth)}
      /></span>`
    }
    const bullet = BULLETS[path.slice(0, depth).filter((outer) => outer.kind === 'bullet').length % BULLETS.length]
    const marker = kind === 'footnote' ? label : kind === 'ordered' ? `${numbers[depth] ?? ''}.` : bullet
    return html`<span
      class="stet-marker"
      style=${at}
      data-kind=${kind}
      data-marker=${marker!}
      aria-hidden="true"
    ></span>`
  }

  #tick(depth: number): void {
    const { doc, surface } = this.session
    surface!.run(() => void toggleTask(doc, this.blockId, depth), { scroll: false })
    this.requestUpdate()
  }

  #edit(event: Event): void {
    event.preventDefault()
    if (!this.shown) this.session.surface!.select(this.session.doc.endOf(this.blockId))
  }
}

function keepCaret(event: Event): void {
  event.preventDefault()
}
