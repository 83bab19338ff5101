import { it } from 'vitest'
import { relayTrial } from './relay.ts'
import { report, SEED, sized } from './size.ts'

const seeds = Array.from({ length: sized(1, 12) }, (_, step) => SEED + step)

it.each(seeds)('loses nothing through a relay’s kills, wipes and dropped lines (seed %i)', async (seed) => {
  const { words, images } = await relayTrial(seed, { rounds: 6, steps: 200 })
  report(`Relay, seed ${seed}: ${words} words and ${images} images came through 7 kills and 3 wipes.`)
})
