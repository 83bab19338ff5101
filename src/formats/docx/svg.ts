import { readXml, type Xml } from './xml.ts'

const ACTIVE_ELEMENTS = new Set(['script', 'iframe', 'object', 'embed', 'set', 'animate'])
const ADDRESS_ATTRIBUTES = new Set(['href', 'src', 'srcset', 'poster', 'base'])
/** A place in the same image, or a bitmap that it holds. */
const OWN = String.raw`#|data:(?:image/(?:png|jpe?g|gif|webp)|font/|application/(?:x-)?font)`
const OWN_ADDRESS = new RegExp(`^(?:${OWN})`, 'i')
/** A backslash starts an escape, which can spell any of the others. */
const FOREIGN_STYLE = new RegExp(String.raw`url\((?![\s"']*(?:${OWN}))|@import|image-set\(|\\`, 'i')

function isPassive({ name, attributes, children, text }: Xml): boolean {
  const isSafe = ([attribute, value = '']: [string, string | undefined]): boolean => {
    if (ADDRESS_ATTRIBUTES.has(attribute))
      return OWN_ADDRESS.test(name === 'a' ? value.replace(/^https?:/, '#') : value)
    return !/^on/i.test(attribute) && !(value.includes('(') && FOREIGN_STYLE.test(value))
  }
  if (ACTIVE_ELEMENTS.has(name) || (name === 'style' && FOREIGN_STYLE.test(text))) return false
  return Object.entries(attributes).every(isSafe) && children.every(isPassive)
}

/** Whether an SVG has no script and loads nothing. A browser sees to that for an image; a word processor may not. */
export function isSelfContained(svg: Uint8Array): boolean {
  try {
    return !new TextDecoder().decode(svg).includes('<?xml-stylesheet') && isPassive(readXml(svg))
  } catch {
    return false
  }
}
