import type { BlockContent } from '../../model/block.ts'
import { NO_MARKS } from '../../model/inline.ts'

/** The two halves of the hash being made. Import runs this once, cold, so it allocates nothing. */
const halves = new Int32Array(2)

function mix(text: string): void {
  let low = halves[0]! ^ text.length
  let high = halves[1]!
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    low = Math.imul(low ^ code, 0x9e3779b1)
    low ^= low >>> 15
    high = Math.imul(high ^ code, 0x85ebca6b)
    high ^= high >>> 13
  }
  halves[0] = low
  halves[1] = high
}

function mixValue(value: unknown): void {
  if (typeof value !== 'object' || !value) return mix(String(value))
  const keys = Object.keys(value)
  if (keys.length > 1) keys.sort()
  for (const key of keys) {
    const field = (value as Record<string, unknown>)[key]
    if (field === undefined) continue
    mix(key)
    mixValue(field)
  }
}

/**
 * 53 bits that tell whether a block's text, marks or own attributes have changed. Its containers do not count.
 * Hashes are stored, so a change here makes export check every block of an older import against its text.
 */
export function contentHash({ type, level, language, label, align, runs }: BlockContent): number {
  halves[0] = 0x811c9dc5
  halves[1] = 0x2545f491
  mix(type)
  if (level !== undefined || language || align) mix(`${level} ${language || ''} ${align}`)
  if (label) mix(label)
  for (const run of runs) {
    mix(run.text)
    if (run.marks !== NO_MARKS) mixValue(run.marks)
  }
  return (halves[1] >>> 11) * 2 ** 32 + (halves[0] >>> 0)
}
