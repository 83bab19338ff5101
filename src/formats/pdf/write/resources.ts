import type { Picture } from '../job.ts'
import type { Variant } from '../text/scripts.ts'
import type { Objects, PdfFile } from './file.ts'
import { EmbeddedFont } from './font.ts'

/** The fonts and images of a file, with the names by which its pages refer to them. */
export class Resources {
  /** Emoji that are drawn as pictures. */
  readonly emoji = new Map<string, string>()
  readonly pictures = new Map<Picture, string>()
  readonly #fonts = new Map<Variant, { name: string; font: EmbeddedFont }>()

  constructor(readonly file: PdfFile) {}

  font(variant: Variant): { name: string; font: EmbeddedFont } {
    let entry = this.#fonts.get(variant)
    if (!entry)
      this.#fonts.set(variant, (entry = { name: this.file.addFont(variant), font: new EmbeddedFont(variant) }))
    return entry
  }

  /** Returns the ids of the fonts' objects, by name. */
  writeFonts(objects: Objects): Map<string, number> {
    const pictured = (emoji: string): boolean => this.emoji.has(emoji)
    return new Map([...this.#fonts.values()].map(({ name, font }) => [name, font.write(objects, pictured)]))
  }
}
