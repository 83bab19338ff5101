import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { modifyAwarenessUpdate } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { checksum } from '../model/checksum.ts'
import { FORMAT_VERSION } from '../model/format.ts'

/** What a replica has. Deleting does not advance a state vector, so deletions are summed up beside it. */
export interface Holdings {
  vector: Map<number, number>
  deletions: number
}

/** A message has any of these parts. A hello is `holdings` without `to`; an answer has both. */
export interface Body {
  holdings?: Holdings
  /** The replica whose hello this answers. */
  to?: number
  update?: Uint8Array
  presence?: Uint8Array
}

export interface Message extends Body {
  from: number
  /** How many messages the sender has sent before, so that a lost one is noticed. */
  count: number
}

const SUM_BYTES = 4
const MOST_PRESENCE_BYTES = 1_000_000

/** Every format starts with a checksum of the rest and then its version. */
export function encodeMessage({ holdings, ...message }: Message, format = FORMAT_VERSION): Uint8Array {
  const bytes = encoding.encode((encoder) => {
    encoding.writeUint32(encoder, 0)
    encoding.writeVarUint(encoder, format)
    encoding.writeAny(encoder, {
      ...message,
      ...(holdings && { vector: Y.encodeStateVector(holdings.vector), deletions: holdings.deletions }),
    })
  })
  new DataView(bytes.buffer).setUint32(0, checksum([bytes.subarray(SUM_BYTES)]), true)
  return bytes
}

/** Yjs throws half-way through applying an update whose structs are empty or build on their own future. */
export function isSound({ structs, ds }: ReturnType<typeof Y.decodeUpdate>): boolean {
  const isPossible = (struct: (typeof structs)[number]): boolean => {
    const { client, clock } = struct.id
    const bases = struct instanceof Y.Item ? [struct.origin, struct.rightOrigin, struct.parent] : []
    return struct.length > 0 && !bases.some((id) => id instanceof Y.ID && id.client === client && id.clock >= clock)
  }
  return structs.every(isPossible) && [...ds.clients.values()].flat().every(({ len }) => len > 0)
}

/**
 * The message, `newer` for one in a later format, or `undefined` for anything malformed. An answer to anyone but
 * `reader` comes without its body, which may be a whole document.
 */
export function decodeMessage(bytes: Uint8Array, reader?: number): Message | 'newer' | undefined {
  try {
    const decoder = decoding.createDecoder(bytes)
    if (decoding.readUint32(decoder) !== checksum([bytes.subarray(SUM_BYTES)])) return undefined
    if (decoding.readVarUint(decoder) > FORMAT_VERSION) return 'newer'
    const { from, count, to, vector, deletions, update, presence } = decoding.readAny(decoder)
    if (![from, count, to ?? 0, deletions ?? 0].every(Number.isSafeInteger)) return undefined
    if (![vector, update, presence].every((part) => part === undefined || part instanceof Uint8Array)) return undefined
    if (to !== undefined && to !== reader) return { from, count }
    if (presence?.length > MOST_PRESENCE_BYTES || (update && !isSound(Y.decodeUpdate(update)))) return undefined
    // Reading it through throws if it is malformed.
    if (presence) modifyAwarenessUpdate(presence, () => null)
    return { from, count, to, update, presence, holdings: vector && { vector: Y.decodeStateVector(vector), deletions } }
  } catch {
    return undefined
  }
}
