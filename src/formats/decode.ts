import { checkLimit, Refusal } from '../model/limits.ts'

/** As in git, a NUL this near the start marks a file as binary. */
const SNIFFED_BYTES = 8000

/** The text of a UTF-8 file, with its byte order mark if it has one. Refuses anything else. */
export function decodeText(bytes: Uint8Array): string {
  checkLimit('fileBytes', bytes.length, 'bytes in the file')
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) {
    throw new Refusal('This file is not UTF-8 text: it is binary, or saved as UTF-16. If it is text, save it as UTF-8.')
  }
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    throw new Refusal('This file is not valid UTF-8 text: it is damaged, or in another encoding. Save it as UTF-8.')
  }
}
