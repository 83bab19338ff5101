/** Mixes 32 bits into a sum. */
export function add(sum: number, word: number): number {
  const mixed = Math.imul(sum ^ word, 0x9e3779b1)
  return mixed ^ (mixed >>> 15)
}

/** A fast 32-bit sum that shows accidental damage. It is part of the stored format, and no defence against forgery. */
export function checksum(parts: readonly Uint8Array[]): number {
  let sum = 1
  for (const bytes of parts) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    let at = 0
    for (const end = bytes.length - 4; at <= end; at += 4) sum = add(sum, view.getInt32(at, true))
    for (; at < bytes.length; at++) sum = add(sum, bytes[at]!)
    sum = add(sum, bytes.length)
  }
  return sum >>> 0
}
