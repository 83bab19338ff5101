import { highlight } from '../../src/formats/render/highlight.ts'

/** Longer code is coloured only near the screen, and only in a pause, so that a key costs the same in any block. */
const SHORT_CODE = 4000
const AROUND_SCREEN_PX = 600
const PAUSE_MS = 120

function highlightFor(kind: string): Highlight {
  const name = `stet-${kind}`
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight())
  return CSS.highlights.get(name)!
}

/** The element's own text nodes, without those of widgets such as carets. */
function textNodesOf(content: HTMLElement): Text[] {
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT)
  const nodes: Text[] = []
  while (walker.nextNode())
    if (walker.currentNode.parentElement!.isContentEditable) nodes.push(walker.currentNode as Text)
  return nodes
}

/** Colours code with CSS highlights, which leave the text's elements, and so the caret and composition, alone. */
export class Colouring {
  #language = ''
  #painted: [Highlight, Range][] = []
  #observer = new MutationObserver(() => this.#schedule())
  #stop = new AbortController()
  #timer?: ReturnType<typeof setTimeout>
  #round = 0
  #isLong = false

  constructor(private content: HTMLElement) {
    this.#observer.observe(content, { subtree: true, childList: true, characterData: true })
    const options = { capture: true, passive: true, signal: this.#stop.signal }
    addEventListener('scroll', () => this.#isLong && this.#schedule(), options)
  }

  update(language: string): void {
    if (language === this.#language) return
    this.#language = language
    this.#schedule()
  }

  stop(): void {
    this.#observer.disconnect()
    this.#stop.abort()
    this.#round++
    clearTimeout(this.#timer)
    this.#clear()
  }

  #schedule(): void {
    clearTimeout(this.#timer)
    this.#round++
    if (this.#isLong) this.#timer = setTimeout(() => this.#paint(), PAUSE_MS)
    else if (CSS.highlights) void this.#paint()
  }

  #clear(): void {
    for (const [group, range] of this.#painted.splice(0)) group.delete(range)
  }

  /** The whole lines near the screen, judged by the share of the block's height. */
  #stretchOf(text: string): [from: number, to: number] {
    if (!(this.#isLong = text.length > SHORT_CODE)) return [0, text.length]
    const { top, height } = this.content.getBoundingClientRect()
    const lines = text.split('\n')
    const offsetAt = (y: number): number =>
      lines
        .slice(0, Math.max(Math.round(((y - top) / height) * lines.length), 0))
        .reduce((sum, line) => sum + line.length + 1, 0)
    return [offsetAt(-AROUND_SCREEN_PX), offsetAt(innerHeight + AROUND_SCREEN_PX)]
  }

  async #paint(): Promise<void> {
    const round = this.#round
    const nodes = textNodesOf(this.content)
    const text = nodes.map(({ data }) => data).join('')
    const [start, end] = this.#stretchOf(text)
    const tokens = await highlight(text.slice(start, end), this.#language).catch(() => [])
    if (round !== this.#round) return
    this.#clear()
    let [index, passed] = [0, 0]
    const locate = (offset: number): [Text, number] => {
      while (offset > passed + nodes[index]!.length) passed += nodes[index++]!.length
      return [nodes[index]!, offset - passed]
    }
    for (const { from, to, kind } of tokens) {
      const range = new Range()
      range.setStart(...locate(start + from))
      range.setEnd(...locate(start + to))
      this.#painted.push([highlightFor(kind).add(range), range])
    }
  }
}
