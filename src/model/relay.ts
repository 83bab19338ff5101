/**
 * What a page and a relay both need to know. A room is one shared document. It has a log of sealed updates, named like
 * the room, and one log for each image, named `ROOM/IMAGE`. A socket visits one log, in Hocuspocus's framing.
 */
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { digest } from 'lib0/hash/sha256'

const MB = 1024 * 1024

export const RELAY_PATH = '/relay'
/** The name of the meta tag by which a page knows that a relay served it. */
export const RELAY_META = 'stet-relay'
const RELAY_PROTOCOL = 1
/** The WebSocket close code whose reason is a `Reason`. */
export const REFUSED = 4000

/** The most that a relay takes. A document must fit in one message, since a client compacts it into one. */
export const RELAY_LIMITS = {
  messageBytes: 32 * MB,
  presenceBytes: 16 * 1024,
  /** A document with the updates since it was last compacted. */
  logBytes: 80 * MB,
  images: 1000,
  /** Of all the images of one document. */
  imageBytes: 500 * MB,
  /** For one socket, averaged over `burstSeconds`. */
  messagesPerSecond: 200,
  bytesPerSecond: 8 * MB,
  burstSeconds: 10,
  socketsPerRoom: 200,
  sockets: 5000,
}

export type RelayLimits = typeof RELAY_LIMITS

/** Why a relay closes a socket, in words for the writer. */
export const REASONS = {
  revoked: 'Sharing has been stopped, and the link no longer works.',
  denied: 'The relay did not accept this link.',
  version: 'The relay and this page are different versions of Stet. Reload the page, or update the relay.',
  protocol: 'The relay did not understand this page.',
  'too-large': `The document is too large to share: the limit is ${RELAY_LIMITS.messageBytes / MB} MB, without images.`,
  full: `The relay holds at most ${RELAY_LIMITS.logBytes / MB} MB of changes for one document.`,
  'images-full': `Some images are not shared: the limit is ${RELAY_LIMITS.images} images and ${RELAY_LIMITS.imageBytes / MB} MB for one document.`,
  rate: `Changes came too fast: the limit is ${RELAY_LIMITS.messagesPerSecond} messages and ${RELAY_LIMITS.bytesPerSecond / MB} MB a second.`,
  crowded: `The relay is full: it takes ${RELAY_LIMITS.socketsPerRoom} connections to one document, and ${RELAY_LIMITS.sockets} in all.`,
  unavailable: 'The relay cannot reach its storage.',
}

export type Reason = keyof typeof REASONS

/** The message types of Hocuspocus that are in use. */
export const MESSAGE = { sync: 0, auth: 2, stateless: 5, close: 7 } as const

const COMMANDS = ['join', 'revoke', 'append', 'replace', 'tell', 'ping'] as const

/**
 * A socket starts with `join` or `revoke`, whose body is the room's token. `append` adds a sealed entry. `replace` adds
 * one and removes those that it sums up. `tell` passes sealed presence on without storing it.
 */
export type Command = (typeof COMMANDS)[number]

export interface Request {
  log: string
  command: Command
  body: Uint8Array
}

/** What a relay says besides sending entries. An empty one answers `ping`. */
export interface Notice {
  /** All entries so far have been sent. `store` changes when the relay's folder is wiped. */
  ready?: { store: string; images: string[]; hasPeers: boolean }
  /** How many of this socket's entries are on disk. */
  stored?: number
  /** The log has grown long, and this client should replace it. */
  compact?: true
  /** Sealed presence in base64 from each socket that sent some; `null` from one that has left. */
  told?: [socket: string, sealed: string | null][]
  /** This image has been stored. */
  image?: string
  /** This image's file was damaged, and whoever has the image should send it again. */
  lostImage?: string
}

/** A room is named after its token, so a relay that has lost everything can still tell who may enter. */
export function roomOf(token: Uint8Array): string {
  return digest(token).subarray(0, 16).toHex()
}

/** A stateless or authentication message of Hocuspocus, whose text is the command. */
export function encodeHead({ log, command }: Request): Uint8Array {
  return encoding.encode((encoder) => {
    const opens = command === 'join' || command === 'revoke'
    encoding.writeVarString(encoder, log)
    encoding.writeVarUint(encoder, opens ? MESSAGE.auth : MESSAGE.stateless)
    if (opens) encoding.writeVarUint(encoder, 0)
    encoding.writeVarString(encoder, command)
  })
}

export function encodeRequest(request: Request, protocol = RELAY_PROTOCOL): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeUint8Array(encoder, encodeHead(request))
    encoding.writeVarUint(encoder, protocol)
    encoding.writeUint8Array(encoder, request.body)
  })
}

/** The request, or the reason to refuse it. */
export function decodeRequest(bytes: Uint8Array): Request | Reason {
  try {
    const decoder = decoding.createDecoder(bytes)
    const [log, type] = [decoding.readVarString(decoder), decoding.readVarUint(decoder)]
    if (type === MESSAGE.auth) decoding.readVarUint(decoder)
    const command = decoding.readVarString(decoder) as Command
    if (decoding.readVarUint(decoder) !== RELAY_PROTOCOL) return 'version'
    const expected = command === 'join' || command === 'revoke' ? MESSAGE.auth : MESSAGE.stateless
    const isValid = type === expected && COMMANDS.includes(command) && /^[\da-f]{32}(\/[\da-f]{32})?$/.test(log)
    return isValid ? { log, command, body: bytes.subarray(decoder.pos) } : 'protocol'
  } catch {
    return 'protocol'
  }
}

/** The room of a log, and its image if it holds one. */
export function partsOf(log: string): { room: string; image?: string } {
  const [room, image] = log.split('/')
  return { room: room!, image }
}
