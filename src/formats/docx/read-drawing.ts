import type { Image } from '../../model/inline.ts'
import type { Reading } from './reading.ts'
import { child, descendants, type Xml } from './xml.ts'

const EMU_PER_PIXEL = 9525

/** The pictures in a drawing, in either of Word's two notations. Those in its text boxes are read with their text. */
export function picturesIn(drawing: Xml, { part, pictures, losses }: Reading): Image[] {
  const find = (name: string, parent = drawing): Xml[] => descendants(parent, name, 'txbxContent')
  const [details, shape] = [find('docPr')[0]?.attributes, find('shape')[0]?.attributes]
  const points = /\bwidth:([\d.]+)pt/.exec(shape?.style ?? '')?.[1]
  const width = Math.round(Number(find('extent')[0]?.attributes.cx) / EMU_PER_PIXEL || (Number(points) * 4) / 3)
  const found = [...find('blip'), ...find('imagedata')]
  if (found.length === 0 && descendants(drawing, 'txbxContent').length === 0) {
    losses.add('A chart, shape or other drawing was left out')
  }
  if (child(drawing, 'OLEObject')) losses.add('An embedded object, such as a spreadsheet, was left out')

  return found.flatMap((picture) => {
    const { embed, id, link } = (find('svgBlip', picture)[0] ?? picture).attributes
    const { target = '', external } = part.relationships.get(embed ?? id ?? link ?? '') ?? {}
    const stored = pictures.get(target)
    const src = external && /^https?:/i.test(target) ? target : stored?.src
    if (!src && !pictures.has(target)) losses.add('An image was left out because it is not inside the file')
    if (!src) return []
    const image: Image = { src, alt: details?.descr ?? shape?.alt ?? '' }
    if (details?.title) image.title = details.title
    if (width > 0 && width < 1e5 && width !== stored?.width && found.length === 1) image.width = width
    return image
  })
}

export function isHorizontalRule(drawing: Xml): boolean {
  return child(drawing, 'rect')?.attributes.hr === 't'
}
