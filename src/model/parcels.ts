/** Passes an object to or from a worker. Its `blocks` go first and in batches, so that no copying holds up the page. */
import { pacer } from './pacer.ts'

const BLOCKS_IN_BATCH = 200

export type Parcel = { batch: readonly unknown[] } | { rest: object }

export async function sendParcels(
  to: { postMessage(parcel: Parcel): void },
  value: object,
  signal?: AbortSignal,
): Promise<void> {
  const { blocks } = value as { blocks?: readonly unknown[] }
  const pause = pacer(signal)
  for (let from = 0; blocks && from < blocks.length; from += BLOCKS_IN_BATCH) {
    to.postMessage({ batch: blocks.slice(from, from + BLOCKS_IN_BATCH) })
    await pause()
  }
  to.postMessage({ rest: blocks ? { ...value, blocks: [] } : value })
}

/** Returns a function to give each parcel to. It calls `receive` with every object that has arrived whole. */
export function parcelReceiver<T>(receive: (value: T) => void): (parcel: Parcel) => void {
  const batches: (readonly unknown[])[] = []
  return (parcel) => {
    if ('batch' in parcel) batches.push(parcel.batch)
    else receive((batches.length > 0 ? { ...parcel.rest, blocks: batches.splice(0).flat() } : parcel.rest) as T)
  }
}
