import * as hb from 'harfbuzzjs'
import type { Face, Fonts } from './fonts.ts'
import { GRAPHEMES, INVISIBLE, type HanForms, type Variant } from './scripts.ts'

/** A glyph of a source font, and where it lies. */
export interface Component {
  face: Face
  id: number
  x: number
  y: number
}

/**
 * A glyph of the font that the PDF embeds. There is one for each character, in the order in which they are seen, so
 * that every reader copies and finds the text. The first of a shaped cluster draws the whole cluster.
 */
export interface Glyph {
  text: string
  /** Kerning is part of it, so that text needs no numbers between its glyphs. */
  advance: number
  /** The same for glyphs that look the same. */
  outline: string
  components: readonly Component[]
  /** The whole emoji that it draws, if it does. */
  emoji?: string
  /** Its number in the embedded font, once it has been written. */
  code?: number
}

/** Shaped text, left to right, in thousandths of an em. */
export interface Word {
  text: string
  /** The embedded font that its glyphs belong to. */
  variant: Variant
  glyphs: readonly Glyph[]
  width: number
  /** How much narrower it is at the end of a line. */
  trail: number
  hasEmoji: boolean
  /** As it is at the end of a line, once it has stood there. */
  trimmed?: Word
  /** As the bytes of a PDF string, once it has been written. */
  encoded?: string
}

/** Whether the letters before and after the text join on to it, as Arabic ones do across a change of style. */
export interface Joining {
  before: boolean
  after: boolean
}

const SOFT_HYPHEN = '\u00AD'
const SMALL_INTEGER = 2 ** 30 - 1
const TATWEEL = '\u0640'
/** Readers take these to have no width, whatever the font says. */
const WIDTHLESS = /^[\p{Mn}\p{Cf}]$/u
/** A joiner stays with the character after it: pdf.js drops a glyph whose text ends in one. */
const CHARACTERS = /\u200D?[^]/gu
/** Code shows each character as it was typed. */
const CODE_FEATURES = ['-calt', '-liga'].map((name) => hb.Feature.fromString(name)!)

/**
 * Text in which each glyph depends only on the character after it, so that HarfBuzz need see each pair just once. In
 * Inter, digits, dashes and brackets look further than that.
 */
const PAIRWISE = { sans: /^[a-zA-Z ,.;!?'"‘’“”]+$/, mono: /^[ -~]+$/ }

const buffer = new hb.Buffer()

/** Shapes text in one variant, falling back from font to font, and remembers each word. */
export class Typeface {
  readonly #words = [new Map<string, Word>(), new Map<string, Word>()] as const
  readonly #glyphs = new Map<string, Glyph>()
  readonly #faces = new Map<string, Face>()
  readonly #byHash = new Map<number, Word>()
  readonly #pairs = new Map<number, Glyph>()
  readonly #isMono: boolean

  constructor(
    readonly variant: Variant,
    private readonly han: HanForms,
    private readonly shaper: Shaper,
  ) {
    this.#isMono = variant.startsWith('mono')
  }

  shape(text: string, rtl = false, joining?: Joining): Word {
    // Right-to-left scripts are never monospaced, and such wide spaces would pull their words apart.
    if (rtl && this.#isMono) return this.#proportional().shape(text, rtl, joining)
    if (joining) return this.#shape(text, rtl, joining)
    const words = this.#words[rtl ? 1 : 0]
    let word = words.get(text)
    if (!word) words.set(text, (word = this.#shape(text, rtl)))
    return word
  }

  /** Shapes a part of `text` from left to right. Cutting out and hashing a string for each word would cost far more. */
  shapeIn(text: string, from: number, to: number): Word {
    let hash = 0
    for (let at = from; at < to; at++) hash = (Math.imul(hash, 131) + text.charCodeAt(at)) & SMALL_INTEGER
    const known = this.#byHash.get(hash)
    let isSame = known?.text.length === to - from
    for (let at = from; isSame && at < to; at++) isSame = known!.text.charCodeAt(at - from) === text.charCodeAt(at)
    if (isSame) return known!
    if (known) return this.shape(text.slice(from, to))
    const word = this.#shape(text.slice(from, to), false)
    this.#byHash.set(hash, word)
    return word
  }

  /** The word as it stands at the end of a line: without its spaces, or with its soft hyphen shown. */
  atLineEnd(word: Word, rtl: boolean): Word {
    if (!word.trail) return word
    return (word.trimmed ??= this.shape(word.text.replace(/ +$/, '').replace(/\u00AD$/, '-'), rtl))
  }

  #proportional(): Typeface {
    return this.shaper.typeface(this.variant === 'mono' ? 'sans' : 'sansBold', this.han)
  }

  #shape(text: string, rtl: boolean, joining?: Joining): Word {
    const isPairwise = !rtl && !joining && PAIRWISE[this.#isMono ? 'mono' : 'sans'].test(text)
    const glyphs = isPairwise ? this.#shapePairs(text) : this.#shapeWhole(text, rtl, joining)
    let width = 0
    let trail = 0
    let hasEmoji = false
    for (let index = 0; index < glyphs.length; index++) {
      const glyph = glyphs[rtl ? glyphs.length - 1 - index : index]!
      width += glyph.advance
      trail = glyph.text === ' ' ? trail + glyph.advance : 0
      hasEmoji ||= glyph.emoji !== undefined
    }
    if (text.endsWith(SOFT_HYPHEN)) trail = -this.shape('-').width
    return { text, variant: this.variant, glyphs, width, trail, hasEmoji, trimmed: undefined, encoded: undefined }
  }

  #shapePairs(text: string): Glyph[] {
    const glyphs = new Array<Glyph>(text.length)
    for (let at = 0; at < text.length; at++) {
      const pair = (text.charCodeAt(at) << 16) | (at + 1 < text.length ? text.charCodeAt(at + 1) : 0)
      let glyph = this.#pairs.get(pair)
      if (!glyph) this.#pairs.set(pair, (glyph = this.#shapeWhole(text.slice(at, at + 2), false)[0]!))
      glyphs[at] = glyph
    }
    return glyphs
  }

  #shapeWhole(text: string, rtl: boolean, joining?: Joining): Glyph[] {
    const glyphs: Glyph[] = []
    const padded = (joining?.before ? TATWEEL : '') + text + (joining?.after ? TATWEEL : '')
    const stretches = this.#stretchesOf(text, joining?.before ? 1 : 0)
    for (const { face, from, to } of rtl ? stretches.reverse() : stretches) {
      buffer.reset()
      buffer.addText(padded, from, to - from)
      buffer.setDirection(rtl ? hb.Direction.RTL : hb.Direction.LTR)
      buffer.guessSegmentProperties()
      hb.shape(face.font, buffer, face.file.startsWith('mono') ? CODE_FEATURES : undefined)
      this.#readClusters(face, padded.slice(0, to), rtl, glyphs)
    }
    return glyphs
  }

  #stretchesOf(text: string, from: number): { face: Face; from: number; to: number }[] {
    if (!/[^ -~]/.test(text)) return [{ face: this.#faceFor('a'), from, to: from + text.length }]
    const stretches: { face: Face; from: number; to: number }[] = []
    for (const grapheme of text.match(GRAPHEMES)!) {
      const [face, last] = [this.#faceFor(grapheme), stretches.at(-1)]
      if (last?.face === face) last.to += grapheme.length
      else stretches.push({ face, from, to: from + grapheme.length })
      from += grapheme.length
    }
    return stretches
  }

  #faceFor(grapheme: string): Face {
    let face = this.#faces.get(grapheme)
    if (!face) this.#faces.set(grapheme, (face = this.shaper.fonts.faceFor(grapheme, this.variant, this.han)))
    return face
  }

  /** Adds the glyphs for what is in the buffer, which is the end of `text`. */
  #readClusters(face: Face, text: string, rtl: boolean, glyphs: Glyph[]): void {
    const [infos, positions] = [buffer.getGlyphInfos(), buffer.getGlyphPositions()]
    for (let start = 0, end = 0; start < infos.length; start = end) {
      const components: Component[] = []
      let advance = 0
      for (; infos[end]?.cluster === infos[start]!.cluster; end++) {
        const { xOffset, yOffset, xAdvance } = positions[end]!
        components.push({ face, id: infos[end]!.codepoint, x: advance + xOffset, y: yOffset })
        advance += xAdvance
      }
      const cluster = text.slice(infos[start]!.cluster, infos[rtl ? start - 1 : end]?.cluster)
      if (components.some(({ id }) => id === 0)) this.shaper.missing.add(cluster.replace(INVISIBLE, ''))
      const emoji = face.file === 'emoji' ? cluster : undefined
      if (emoji) this.shaper.emoji.add(emoji)

      if (cluster.length === 1) glyphs.push(this.#glyph(cluster, advance, components, emoji))
      else this.#splitCluster(cluster, rtl, advance, components, emoji).forEach((glyph) => glyphs.push(glyph))
    }
  }

  /** The characters that have a width share that of their cluster. */
  #splitCluster(cluster: string, rtl: boolean, advance: number, components: Component[], emoji?: string): Glyph[] {
    const characters = cluster.match(CHARACTERS)!
    let sharing = characters.filter((character) => !WIDTHLESS.test(character)).length
    return (rtl ? characters.reverse() : characters).map((character, index) => {
      const own = sharing === 0 ? advance : WIDTHLESS.test(character) ? 0 : Math.floor(advance / sharing--)
      advance -= own
      return index === 0 ? this.#glyph(character, own, components, emoji) : this.#glyph(character, own, [])
    })
  }

  #glyph(text: string, advance: number, components: Component[], emoji?: string): Glyph {
    let outline = emoji ?? ''
    for (const { face, id, x, y } of components) outline += ` ${face.file} ${id} ${x} ${y}`
    const key = `${text} ${advance}${outline}`
    let glyph = this.#glyphs.get(key)
    if (!glyph) {
      glyph = { text, advance: Math.max(advance, 0), outline, components, emoji, code: undefined }
      this.#glyphs.set(key, glyph)
    }
    return glyph
  }
}

/** The typefaces of one document, and what shaping found in its text. */
export class Shaper {
  /** Characters that no font has. */
  readonly missing = new Set<string>()
  readonly emoji = new Set<string>()
  readonly #typefaces = new Map<string, Typeface>()

  constructor(readonly fonts: Fonts) {}

  typeface(variant: Variant, han: HanForms): Typeface {
    let typeface = this.#typefaces.get(variant + han)
    if (!typeface) this.#typefaces.set(variant + han, (typeface = new Typeface(variant, han, this)))
    return typeface
  }
}
