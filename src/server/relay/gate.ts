import { WebSocket } from 'ws'
import { decodeRequest, REFUSED, type Reason, type RelayLimits, type Request } from '../../model/relay.ts'

const ADMISSION_MS = 30_000

/** An allowance that refills at a steady rate. */
class Bucket {
  #left: number
  #at = performance.now()

  constructor(
    private perSecond: number,
    private seconds: number,
  ) {
    this.#left = perSecond * seconds
  }

  take(amount: number): boolean {
    const now = performance.now()
    this.#left = Math.min(this.#left + ((now - this.#at) / 1000) * this.perSecond, this.perSecond * this.seconds)
    this.#at = now
    return (this.#left -= amount) >= 0
  }
}

/**
 * A socket that lets only Stet's requests through, within the limits. Hocuspocus by itself would take messages
 * at any rate, open any number of documents, and apply any Yjs update.
 */
export class Gate extends WebSocket {
  /** The request that the socket started with. */
  opening?: Request
  /** How many entries it has sent, and how many of those it knows to be on disk. */
  entries = 0
  confirmed = 0
  #limits!: RelayLimits
  #messages!: Bucket
  #bytes!: Bucket
  #isAdmitted = false

  guard(limits: RelayLimits): void {
    this.#limits = limits
    this.#messages = new Bucket(limits.messagesPerSecond, limits.burstSeconds)
    this.#bytes = new Bucket(limits.bytesPerSecond, limits.burstSeconds)
    const timer = setTimeout(() => this.#isAdmitted || this.terminate(), ADMISSION_MS)
    this.once('close', () => clearTimeout(timer))
    // `ws` has already closed the socket with a code that names the fault.
    this.on('error', () => undefined)
  }

  /** Lets requests other than the opening one through. */
  admit(): void {
    this.#isAdmitted = true
  }

  refuse(reason: Reason): void {
    this.close(REFUSED, reason)
  }

  /** A client that does not read what it is sent must not fill the relay's memory. */
  dropIfBehind(): void {
    if (this.bufferedAmount > 2 * this.#limits.logBytes) this.terminate()
  }

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    if (event !== 'message') return super.emit(event, ...args)
    if (this.readyState !== WebSocket.OPEN) return false
    const reason = this.#check(args[0] as Buffer)
    if (reason) this.refuse(reason)
    return !reason && super.emit(event, ...args)
  }

  #check(bytes: Buffer): Reason | undefined {
    if (!this.#messages.take(1) || !this.#bytes.take(bytes.length)) return 'rate'
    const request = decodeRequest(bytes)
    if (typeof request === 'string') return request
    const opens = request.command === 'join' || request.command === 'revoke'
    if (this.opening) return this.#isAdmitted && !opens && request.log === this.opening.log ? undefined : 'protocol'
    if (!opens || request.body.length !== 32) return 'protocol'
    this.opening = request
  }
}
