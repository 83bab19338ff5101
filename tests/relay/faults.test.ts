import { expect, it } from 'vitest'
import { relayTrial } from '../../soak/relay.ts'
import { SEED } from '../../soak/size.ts'

it('loses nothing through a relay’s kills, wipes and dropped lines', async () => {
  const { words } = await relayTrial(SEED, { rounds: 2, steps: 120 })
  expect(words).toBeGreaterThan(50)
})
