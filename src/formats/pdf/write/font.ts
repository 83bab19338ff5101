import { Refusal } from '../../../model/limits.ts'
import type { Variant } from '../text/scripts.ts'
import type { Glyph, Word } from '../text/shaper.ts'
import type { Objects } from './file.ts'
import { byteString, hexOfUtf16, numbers, reference } from './syntax.ts'
import { buildFont } from './truetype.ts'

const NAMES: Record<Variant, string> = {
  sans: 'Inter-Regular',
  sansBold: 'Inter-SemiBold',
  sansItalic: 'Inter-Italic',
  sansBoldItalic: 'Inter-SemiBoldItalic',
  mono: 'JetBrainsMono-Regular',
  monoBold: 'JetBrainsMono-SemiBold',
}
const MOST_GLYPHS = 65_535
const MAPPINGS_IN_BLOCK = 100
const UNUSED: Glyph = { text: '', advance: 0, outline: '', components: [] }
const ESCAPED = [...'()\\\r'].map((character) => character.charCodeAt(0))

function unicodeMap(glyphs: readonly Glyph[]): string {
  const pairs = glyphs.flatMap(({ text }, code) =>
    text ? `<${hexOfUtf16(String.fromCharCode(code))}><${hexOfUtf16(text.toWellFormed())}>` : [],
  )
  let blocks = ''
  for (let from = 0; from < pairs.length; from += MAPPINGS_IN_BLOCK) {
    const block = pairs.slice(from, from + MAPPINGS_IN_BLOCK)
    blocks += `${block.length} beginbfchar\n${block.join('\n')}\nendbfchar\n`
  }
  return `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000><ffff> endcodespacerange
${blocks}endcmap CMapName currentdict /CMap defineresource pop end end`
}

/** The font in the file for one variant. It holds the glyphs that were used, from whichever fonts they came. */
export class EmbeddedFont {
  readonly #glyphs: Glyph[] = [UNUSED]

  constructor(private readonly variant: Variant) {}

  /** The word as it stands between the parentheses of a string. */
  encode(word: Word): string {
    if (word.encoded !== undefined) return word.encoded
    const bytes: number[] = []
    for (const glyph of word.glyphs) {
      const code = (glyph.code ??= this.#add(glyph))
      bytes.push(code >> 8, code & 255)
    }
    return (word.encoded = String.fromCharCode.apply(null, bytes))
  }

  /** Numbers with a byte that a string would have to escape are left unused. */
  #add(glyph: Glyph): number {
    const glyphs = this.#glyphs
    while (ESCAPED.includes(glyphs.length & 255) || ESCAPED.includes(glyphs.length >> 8)) glyphs.push(UNUSED)
    if (glyphs.length >= MOST_GLYPHS)
      throw new Refusal('The document has more different characters than a PDF font holds.')
    return glyphs.push(glyph) - 1
  }

  /** Returns the id of the font's object. An emoji that is `pictured` gets a blank glyph. */
  write(objects: Objects, pictured: (emoji: string) => boolean): number {
    const glyphs = this.#glyphs.map((glyph) =>
      glyph.emoji && pictured(glyph.emoji) ? { ...glyph, outline: '', components: [] } : glyph,
    )
    const { bytes, box } = buildFont(glyphs)
    // Six capitals before the name mark a subset, and tell it from other subsets of the font.
    const hash = bytes.reduce((sum, byte) => (sum * 31 + byte) % 26 ** 6, 0)
    const subset = Array.from({ length: 6 }, (_, digit) =>
      String.fromCharCode(65 + (Math.floor(hash / 26 ** digit) % 26)),
    )
    const name = `/${subset.join('')}+${NAMES[this.variant]}`
    const [isItalic, isBold] = [this.variant.includes('Italic'), this.variant.includes('Bold')]
    const file = objects.addStream(byteString(bytes), { Length1: bytes.length })
    const descriptor = objects.add(
      `<</Type/FontDescriptor/FontName${name}/Flags ${isItalic ? 68 : 4}/FontBBox[${numbers(box)}]` +
        `/ItalicAngle ${isItalic ? -9.4 : 0}/Ascent 969/Descent -241/CapHeight 728/StemV ${isBold ? 130 : 90}` +
        `/FontWeight ${isBold ? 600 : 400}/FontFile2 ${reference(file)}>>`,
    )
    const descendant = objects.add(
      `<</Type/Font/Subtype/CIDFontType2/BaseFont${name}/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>` +
        `/FontDescriptor ${reference(descriptor)}/CIDToGIDMap/Identity/DW 0/W[0[${numbers(glyphs.map(({ advance }) => advance))}]]>>`,
    )
    return objects.add(
      `<</Type/Font/Subtype/Type0/BaseFont${name}/Encoding/Identity-H/DescendantFonts[${reference(descendant)}]` +
        `/ToUnicode ${reference(objects.addStream(unicodeMap(glyphs)))}>>`,
    )
  }
}
