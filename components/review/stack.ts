export interface Stacked {
  /** Where its top would be, with no other card in the way. */
  wanted: number
  height: number
}

export const CARD_GAP = 8

/**
 * The tops of cards, in order and without overlap. The card at `pivot` gets its wish, and those before it make way
 * upwards, though never above `ceiling`.
 */
export function stack(cards: readonly Stacked[], pivot: number, ceiling: number): number[] {
  const tops: number[] = []
  const pushDown = (from: number, floor: number): void => {
    for (let at = from; at < cards.length; at++) {
      tops[at] = Math.max(tops[at] ?? cards[at]!.wanted, floor)
      floor = tops[at]! + cards[at]!.height + CARD_GAP
    }
  }
  for (let at = pivot - 1, limit = cards[pivot]?.wanted ?? 0; at >= 0; at--) {
    limit = tops[at] = Math.min(cards[at]!.wanted, limit - cards[at]!.height - CARD_GAP)
  }
  pushDown(0, ceiling)
  return tops
}
