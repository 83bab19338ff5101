const MB = 1024 * 1024

/** The most that Stet takes. Each lies well above what real documents bring. */
export const LIMITS = {
  fileBytes: 100 * MB,
  unpackedBytes: 400 * MB,
  imageBytes: 25 * MB,
  blocks: 500_000,
  blockCharacters: 2_000_000,
  nesting: 32,
  tableColumns: 100,
  tableRows: 50_000,
  toolInputCharacters: 200_000,
  pendingChanges: 5_000,
} as const

/** Input that Stet declines, with a message that is fit to show. Nothing has been changed. */
export class Refusal extends Error {
  override name = 'Refusal'
}

/** Refuses when `amount` is over the limit. `what` names the unit, as in "levels of nesting". */
export function checkLimit(limit: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount <= LIMITS[limit]) return
  const [found, most] = [amount, LIMITS[limit]].map((count) => count.toLocaleString('en'))
  throw new Refusal(`Too many ${what}: ${found}, and the limit is ${most}.`)
}
