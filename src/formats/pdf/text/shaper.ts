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
  advance: number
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
  /** What to add to the advance of each glyph. */
  kerning: readonly number[]
  width: number
  /** How much narrower it is at the end of a line. */
  trail: number
  hasEmoji: boolean
  /** As an operand of `TJ`, once it has been written. */
  encoded?: string
}

/** Whether the letters before and after the text join on to it, as Arabic ones do across a change of style. */
export interface Joining {
  before: boolean
  after: boolean
}

const SOFT_HYPHEN = '\u00AD'
const TATWEEL = '\u0640'
/** Readers take these to have no width, whatever the font says. */
const WIDTHLESS = /^[\p{Mn}\p{Cf}]$/u
/** A joiner stays with the character after it: pdf.js drops a glyph whose text ends in one. */
const CHARACTERS = /\u200D?[^]/gu
/** Code shows each character as it was typed. */
const CODE_FEATURES = ['-calt', '-liga'].map((name) => hb.Feature.fromString(name)!)

const buffer = new hb.Buffer()

/** Shapes text in one variant, falling back from font to font, and remembers each word. */
export class Typeface {
  readonly #words = [new Map<string, Word>(), new Map<string, Word>()] as const
  readonly #glyphs = new Map<string, Glyph>()
  readonly #faces = new Map<string, Face>()

  constructor(
    readonly variant: Variant,
    private readonly han: HanForms,
    private readonly shaper: Shaper,
  ) {}

  shape(text: string, rtl = false, joining?: Joining): Word {
    // Right-to-left scripts are never monospaced, and such wide spaces would pull their words apart.
    if (rtl && this.variant.startsWith('mono')) return this.#proportional().shape(text, rtl, joining)
    if (joining) return this.#shape(text, rtl, joining)
    const words = this.#words[rtl ? 1 : 0]
    let word = words.get(text)
    if (!word) words.set(text, (word = this.#shape(text, rtl)))
    return word
  }

  /** The word as it stands at the end of a line: without its spaces, or with its soft hyphen shown. */
  atLineEnd(word: Word, rtl: boolean): Word {
    return word.trail ? this.shape(word.text.replace(/ +$/, '').replace(/\u00AD$/, '-'), rtl) : word
  }

  #proportional(): Typeface {
    return this.shaper.typeface(this.variant === 'mono' ? 'sans' : 'sansBold', this.han)
  }

  #shape(text: string, rtl: boolean, joining?: Joining): Word {
    const [glyphs, kerning]: [Glyph[], number[]] = [[], []]
    const padded = (joining?.before ? TATWEEL : '') + text + (joining?.after ? TATWEEL : '')
    const stretches = this.#stretchesOf(text, joining?.before ? 1 : 0)
    for (const { face, from, to } of rtl ? stretches.reverse() : stretches) {
      buffer.reset()
      buffer.addText(padded, from, to - from)
      buffer.setDirection(rtl ? hb.Direction.RTL : hb.Direction.LTR)
      buffer.guessSegmentProperties()
      hb.shape(face.font, buffer, face.file.startsWith('mono') ? CODE_FEATURES : undefined)
      this.#readClusters(face, padded.slice(0, to), rtl, glyphs, kerning)
    }
    let [width, trail, hasEmoji] = [0, 0, false]
    for (let index = 0; index < glyphs.length; index++) {
      const at = rtl ? glyphs.length - 1 - index : index
      const advance = glyphs[at]!.advance + kerning[at]!
      width += advance
      trail = glyphs[at]!.text === ' ' ? trail + advance : 0
      hasEmoji ||= glyphs[at]!.emoji !== undefined
    }
    if (text.endsWith(SOFT_HYPHEN)) trail = -this.shape('-').width
    return { text, variant: this.variant, glyphs, kerning, width, trail, hasEmoji, encoded: undefined }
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
  #readClusters(face: Face, text: string, rtl: boolean, glyphs: Glyph[], kerning: number[]): void {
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

      if (cluster.length === 1 && components.length === 1 && advance > 0) {
        const glyph = this.#glyph(cluster, undefined, components, emoji)
        glyphs.push(glyph)
        kerning.push(advance - glyph.advance)
        continue
      }
      const characters = cluster.match(CHARACTERS)!
      const spacing = characters.filter((character) => !WIDTHLESS.test(character)).length
      const share = spacing && Math.floor(advance / spacing)
      for (const [index, character] of (rtl ? characters.reverse() : characters).entries()) {
        const own = WIDTHLESS.test(character) ? 0 : share
        glyphs.push(index === 0 ? this.#glyph(character, own, components, emoji) : this.#glyph(character, own, []))
        kerning.push(index === characters.length - 1 ? advance - share * spacing : 0)
      }
    }
  }

  /** Without an advance, the glyph has that of its one component. */
  #glyph(text: string, advance: number | undefined, components: Component[], emoji?: string): Glyph {
    let key = `${emoji ?? ''}${text} ${advance}`
    for (const { face, id, x, y } of components) key += ` ${face.file} ${id} ${x} ${y}`
    let glyph = this.#glyphs.get(key)
    if (!glyph) {
      advance ??= components[0]!.face.font.glyphHAdvance(components[0]!.id)
      this.#glyphs.set(key, (glyph = { text, advance, components, emoji, code: undefined }))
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
