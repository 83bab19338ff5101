import * as fc from 'fast-check'
import { test } from 'vitest'
import { Simulation } from '../support/simulation.ts'

const STEPS = 120

test.each([
  { withUndo: false, withTables: false },
  { withUndo: true, withTables: false },
  { withUndo: true, withTables: true },
])('three replicas converge and lose nothing (undo: $withUndo, tables: $withTables)', { timeout: 0 }, async (mode) => {
  await fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const simulation = new Simulation(seed, mode)
      for (let step = 0; step < STEPS; step++) simulation.step()
      simulation.finish()
    }),
  )
})
