import { isSafeLink } from '../../../src/model/address.ts'
import { Refusal } from '../../../src/model/limits.ts'

const EMAIL = /^[^\s@/:]+@[^\s@/:]+\.\p{L}{2,}$/u
const LOCAL_HOST = /^(localhost|\d{1,3}(\.\d{1,3}){3})(:\d+)?([/?#]|$)/i
const HOST = /^([\p{L}\p{N}-]+\.)+\p{L}{2,}(:\d+)?([/?#]|$)/u
/** These endings are far more often a file beside the document than a country. */
const FILE = /^[^/]+\.(md|markdown|txt|html?|pdf|docx|png|jpe?g|gif|webp|svg)(#|$)/i
const SCHEME = /^[a-z][a-z\d+.-]*:\S/i

/**
 * The address that the writer means: `example.com` gets `https://`, and `ada@example.com` gets `mailto:`.
 * Undefined for words that are no address. Throws a Refusal for one that is broken or could run code.
 */
export function addressFrom(typed: string): string | undefined {
  const text = typed.trim()
  const href = EMAIL.test(text)
    ? `mailto:${text}`
    : LOCAL_HOST.test(text)
      ? `http://${text}`
      : HOST.test(text) && !FILE.test(text)
        ? `https://${text}`
        : text
  if (!SCHEME.test(href) && !FILE.test(href) && !/^[^\s/]*\/|^#\S+$/.test(href)) return undefined
  if (isSafeLink(href)) return href.replace(/\s/g, encodeURIComponent)
  throw new Refusal(
    /^https?:/i.test(href) ? 'That address is not complete.' : 'Only web, mail and telephone addresses can be used.',
  )
}
