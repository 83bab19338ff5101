import * as hb from 'harfbuzzjs'
import type { FontFile } from '../assets.ts'
import { fontsFor, GRAPHEMES, INVISIBLE, type HanForms, type Variant } from './scripts.ts'
import { unwrapWoff } from './sfnt.ts'

/** Glyphs are measured in thousandths of an em, as in PDF. */
export const EM = 1000

export type ReadFont = (file: FontFile) => Promise<Uint8Array>

export interface Face {
  file: FontFile
  font: hb.Font
}

/** These look a size too small beside Inter's tall lower case. */
const SMALL_BESIDE_INTER = /^(arabic|devanagari|thai|hebrew)/
const ENLARGED = 1.07
const NOT_ASCII = /[^ -~\n\t]/

/** Parsed fonts outlive an export. They are kept by where they came from. */
const libraries = new WeakMap<ReadFont, Map<FontFile, Promise<Face>>>()

async function openFace(file: FontFile, read: ReadFont): Promise<Face> {
  const face = new hb.Face(new hb.Blob(unwrapWoff(await read(file))))
  if (!face.referenceTable('glyf')?.length) throw new Error('the file is not a font')
  const font = new hb.Font(face)
  const size = SMALL_BESIDE_INTER.test(file) ? EM * ENLARGED : EM
  font.setScale(size, size)
  return { file, font }
}

function covers({ font }: Face, grapheme: string): boolean {
  const has = (text: string): boolean => [...text].every((character) => font.nominalGlyph(character.codePointAt(0)!))
  const drawn = grapheme.replace(INVISIBLE, '').replace(/\p{Zs}/gu, ' ')
  return has(drawn) || has(drawn.normalize('NFC'))
}

/** The fonts of one document. Tell it all the text, `load()` it, and then look up faces. */
export class Fonts {
  readonly #faces = new Map<FontFile, Face>()
  readonly #variants = new Set<Variant>(['sans'])
  readonly #graphemes = new Map<`${Variant} ${HanForms}`, Set<string>>()

  constructor(private readonly read: ReadFont) {}

  /** `han` is asked only for text that is not all ASCII. */
  need(text: string, variant: Variant, han: () => HanForms): void {
    this.#variants.add(variant)
    if (!NOT_ASCII.test(text)) return
    const key = `${variant} ${han()}` as const
    const graphemes = this.#graphemes.get(key) ?? new Set()
    this.#graphemes.set(key, graphemes)
    // An ASCII character counts only where something attaches to it.
    for (const part of text.match(/[ -~]?[^ -~\n\t]+/g)!) for (const one of part.match(GRAPHEMES)!) graphemes.add(one)
  }

  /** Reads only the files that the text needs. Rejects, naming the font and the cause, if one cannot be read. */
  async load(): Promise<void> {
    await Promise.all([...this.#variants].map((variant) => this.#open(variant)))
    for (const [key, graphemes] of this.#graphemes) {
      const [variant, han] = key.split(' ') as [Variant, HanForms]
      for (const grapheme of graphemes) {
        if (/^\p{Cc}/u.test(grapheme)) continue
        for (const file of fontsFor(grapheme, variant, han)) {
          if (covers(this.#faces.get(file) ?? (await this.#open(file)), grapheme)) break
        }
      }
    }
  }

  /** The best face for a grapheme. One that has only its first character will do; failing that, it prints as a box. */
  faceFor(grapheme: string, variant: Variant, han: HanForms): Face {
    const faces = [...fontsFor(grapheme, variant, han), ...this.#faces.keys()].flatMap(
      (file) => this.#faces.get(file) ?? [],
    )
    const [base = ''] = grapheme
    return (
      faces.find((face) => covers(face, grapheme)) ??
      faces.find((face) => covers(face, base)) ??
      this.#faces.get('sans')!
    )
  }

  async #open(file: FontFile): Promise<Face> {
    const library = libraries.get(this.read) ?? new Map<FontFile, Promise<Face>>()
    libraries.set(this.read, library)
    if (!library.has(file)) library.set(file, openFace(file, this.read))
    try {
      const face = await library.get(file)!
      this.#faces.set(file, face)
      return face
    } catch (cause) {
      library.delete(file)
      const name = file.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
      throw new Error(`The font “${name}” could not be loaded: ${(cause as Error).message}`, { cause })
    }
  }
}
