import { counted } from '../../src/model/words.ts'
import type { RelayStatus } from '../../src/sync/relay/relay-sync.ts'

const LABELS: Record<RelayStatus['state'], string> = {
  connecting: 'Connecting…',
  syncing: 'Syncing…',
  synced: 'Synced',
  empty: 'Waiting…',
  offline: 'Offline',
  refused: 'Not synced',
  revoked: 'Not synced',
}

/** The word beside the save status. */
export function labelOf({ state }: RelayStatus): string {
  return LABELS[state]
}

export function isTrouble({ state }: RelayStatus): boolean {
  return state === 'offline' || state === 'refused'
}

export function sentenceOf({ state, problem, images }: RelayStatus): string {
  if (problem) return problem
  if (state === 'synced') return 'The relay has every change.'
  if (state === 'offline') return 'The relay cannot be reached. Your changes stay in this browser until it can.'
  if (state === 'empty') return 'The relay has no document for this link yet.'
  if (state === 'connecting') return 'Reaching the relay…'
  return images ? `Transferring ${counted(images, 'image')}…` : 'Sending changes…'
}
