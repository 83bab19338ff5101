import { FORMAT_VERSION } from '../../model/format.ts'
import { roomOf } from '../../model/relay.ts'

const SECRET_BYTES = 32
const NONCE_BYTES = 12

const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text)

/** What a sealed message is for. One sealed for one purpose does not open for another. */
export type Purpose = 'update' | 'presence' | `image ${string}`

export function newSecret(): string {
  return crypto.getRandomValues(new Uint8Array(SECRET_BYTES)).toBase64({ alphabet: 'base64url', omitPadding: true })
}

export function isSecret(text: unknown): text is string {
  return typeof text === 'string' && /^[\w-]{43}$/.test(text)
}

/** All that follows from a link's secret. The relay is given the token, from which neither key can be worked out. */
export class Keys {
  readonly room: string

  static async from(secret: string): Promise<Keys> {
    const { subtle } = crypto
    const bytes = Uint8Array.fromBase64(secret, { alphabet: 'base64url' })
    const root = await subtle.importKey('raw', bytes, 'HKDF', false, ['deriveBits', 'deriveKey'])
    const use = (name: string): HkdfParams => ({
      name: 'HKDF',
      hash: 'SHA-256',
      salt: utf8('stet sharing'),
      info: utf8(name),
    })
    const [token, sealing, naming] = await Promise.all([
      subtle.deriveBits(use('token'), root, 256),
      subtle.deriveKey(use('sealing'), root, { name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']),
      subtle.deriveKey(use('naming'), root, { name: 'HMAC', hash: 'SHA-256', length: 256 }, false, ['sign']),
    ])
    return new Keys(new Uint8Array(token), sealing, naming)
  }

  private constructor(
    readonly token: Uint8Array,
    private sealing: CryptoKey,
    private naming: CryptoKey,
  ) {
    this.room = roomOf(token)
  }

  /** A random nonce, then the format's version and the bytes under AES-GCM. */
  async seal(purpose: Purpose, bytes: Uint8Array, format = FORMAT_VERSION): Promise<Uint8Array> {
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES))
    const plain = joined(Uint8Array.of(format), bytes)
    const cipher = await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv, additionalData: utf8(purpose) },
      this.sealing,
      plain,
    )
    return joined(iv, new Uint8Array(cipher))
  }

  /** The bytes, `newer` for those of a later format, or `undefined` if they were changed or sealed by another key. */
  async open(purpose: Purpose, sealed: Uint8Array): Promise<Uint8Array | 'newer' | undefined> {
    const [iv, cipher] = [sealed.subarray(0, NONCE_BYTES), sealed.subarray(NONCE_BYTES)] as Uint8Array<ArrayBuffer>[]
    try {
      const method = { name: 'AES-GCM', iv: iv!, additionalData: utf8(purpose) }
      const plain = new Uint8Array(await crypto.subtle.decrypt(method, this.sealing, cipher!))
      return plain[0]! > FORMAT_VERSION ? 'newer' : plain.subarray(1)
    } catch {
      return undefined
    }
  }

  /** The relay's name for an image. Its `src` is a plain hash, by which a relay could recognise a known picture. */
  async nameOf(src: string): Promise<string> {
    return new Uint8Array(await crypto.subtle.sign('HMAC', this.naming, utf8(src)), 0, 16).toHex()
  }
}

/** Tells one sealed message from every other. */
export function nonceOf(sealed: Uint8Array): string {
  return String.fromCharCode(...sealed.subarray(0, NONCE_BYTES))
}

function joined(head: Uint8Array, tail: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(head.length + tail.length)
  bytes.set(head)
  bytes.set(tail, head.length)
  return bytes
}
