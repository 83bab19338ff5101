/** A fast 32-bit sum that shows accidental damage. It is part of the stored format, and no defence against forgery. */
export function checksum(parts: readonly Uint8Array[]): number {
  let sum = 1
  const add = (word: number): void => {
    sum = Math.imul(sum ^ word, 0x9e3779b1)
    sum ^= sum >>> 15
  }
  for (const bytes of parts) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    let at = 0
    for (; at + 4 <= bytes.length; at += 4) add(view.getInt32(at, true))
    for (; at < bytes.length; at++) add(bytes[at]!)
    add(bytes.length)
  }
  return sum >>> 0
}
