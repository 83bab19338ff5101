import type { WritableAtom } from 'nanostores'
import type { Person } from '../document/people.ts'
import { preference } from '../storage/local.ts'

const isPerson = (value: unknown): boolean => {
  const { id, name } = (value ?? {}) as Partial<Person>
  return typeof id === 'string' && typeof name === 'string'
}

/** White text can be read on each of these, and each shows on light and dark paper. */
const COLORS = ['#c2410c', '#0f766e', '#be185d', '#1d4ed8', '#4d7c0f', '#a16207', '#0e7490', '#b91c1c']

export const colorOf = (client: number): string => COLORS[client % COLORS.length]!

/** The writer at this browser. */
export function personStore(): WritableAtom<Person> {
  const $person = preference<Person>('person', { id: '', name: 'Writer' }, isPerson)
  if (!$person.get().id) $person.set({ ...$person.get(), id: crypto.getRandomValues(new Uint32Array(2)).join('') })
  return $person
}
