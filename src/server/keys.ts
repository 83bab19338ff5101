import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'
import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { Refusal } from '../model/limits.ts'

const SECRET_BYTES = 32

/** It ignores `XDG_STATE_HOME`, which MCP clients do not pass on: `stet` and `stet mcp` must find the same folder. */
export function stateFolder(): string {
  return process.env.STET_STATE_DIR || path.join(homedir(), '.local', 'state', 'stet')
}

/** The user's secret, made at first use. Processes that start together get the same one. */
export function loadSecret(folder: string): Buffer {
  const file = path.join(folder, 'secret')
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`
    writeFileSync(draft, randomBytes(SECRET_BYTES), { mode: 0o600, flush: true })
    try {
      linkSync(draft, file)
    } catch (error) {
      if (!existsSync(file)) throw error
    } finally {
      rmSync(draft)
    }
  }
  chmodSync(file, 0o600)
  const secret = readFileSync(file)
  if (secret.length < SECRET_BYTES) throw new Refusal(`${file} is damaged. Delete it, and Stet makes a new one.`)
  return secret
}

/** What the secret yields for one port. A tab's key does not let its holder name further files to serve. */
export class Keys {
  readonly tab: string
  readonly process: string

  constructor(
    private secret: Buffer,
    private port: number,
  ) {
    this.tab = this.#derive('tab')
    this.process = this.#derive('process')
  }

  /** Shows that a server has the secret, without giving anything away. */
  proof(challenge: string): string {
    return this.#derive(`proof ${challenge}`)
  }

  #derive(purpose: string): string {
    return createHmac('sha256', this.secret).update(`${this.port} ${purpose}`).digest('hex').slice(0, 40)
  }
}

export function isSameKey(offered: string | undefined, key: string): boolean {
  const [a, b] = [Buffer.from(offered ?? ''), Buffer.from(key)]
  return a.length === b.length && timingSafeEqual(a, b)
}
