import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { Coverage } from '../../src/sync/relay/coverage.ts'

const span = fc
  .tuple(fc.nat(1), fc.nat(20), fc.integer({ min: 1, max: 6 }))
  .map(([client, from, length]) => [client, from, from + length])
const clocksOf = ([client, from, to]) => Array.from({ length: to - from }, (_, step) => `${client}:${from + step}`)

it('covers exactly the clocks that it was given, in any order', async () => {
  await fc.assert(
    fc.property(fc.array(span, { maxLength: 20 }), span, (spans, asked) => {
      const [coverage, clocks] = [new Coverage(), new Set(spans.flatMap(clocksOf))]
      for (const each of spans) coverage.add({ added: [each], deleted: [] })
      expect(coverage.covers({ added: [asked], deleted: [] })).toBe(clocksOf(asked).every((clock) => clocks.has(clock)))
      expect(coverage.covers({ added: [], deleted: [asked] })).toBe(false)
      for (const [client, hole] of coverage.vector) {
        expect(clocksOf([client, 0, hole + 1]).map((clock) => clocks.has(clock))).toEqual([
          ...Array(hole).fill(true),
          false,
        ])
      }
    }),
  )
})
