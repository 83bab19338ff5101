import { randomUUID } from 'node:crypto'
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { partsOf } from '../../model/relay.ts'
import { unlessMissing } from '../disk.ts'

const TEXT = 'text'

/** Writes a new file, all at once, so that it survives a power cut. */
export async function createDurably(path: string, bytes: Uint8Array | string): Promise<void> {
  const made = await mkdir(dirname(path), { recursive: true, mode: 0o700 })
  const draft = join(dirname(path), `.${randomUUID()}`)
  try {
    await writeFile(draft, bytes, { flush: true, mode: 0o600 })
    await rename(draft, path)
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  }
  // Windows cannot open a folder, and does not need to.
  if (process.platform === 'win32') return
  for (const folder of made ? [dirname(path), dirname(dirname(path))] : [dirname(path)]) {
    const handle = await open(folder)
    await handle.sync().finally(() => handle.close())
  }
}

/**
 * A relay's data: `rooms/ROOM/` has the files of the room's logs, and `revoked/ROOM` marks a link that has been stopped.
 * No two writers use one file name, so several relays may share a folder.
 */
export class Folder {
  constructor(readonly path: string) {}

  /** A random name that lasts as long as the folder's contents do. */
  async identity(): Promise<string> {
    const path = join(this.path, 'identity')
    const kept = await readFile(path, 'utf8').catch(unlessMissing)
    if (kept) return kept
    const made = randomUUID()
    await createDurably(path, made)
    return made
  }

  rooms(): Promise<string[]> {
    return this.#list('rooms')
  }

  revokedRooms(): Promise<string[]> {
    return this.#list('revoked')
  }

  async filesOf(log: string): Promise<string[]> {
    const { room, image = TEXT } = partsOf(log)
    const names = (await this.#list('rooms', room)).filter((name) => name.startsWith(`${image}.`))
    return names.map((name) => join(this.path, 'rooms', room, name))
  }

  newFileOf(log: string): string {
    const { room, image = TEXT } = partsOf(log)
    return join(this.path, 'rooms', room, `${image}.${randomUUID()}`)
  }

  /** The size of each of a room's images, by name. */
  async images(room: string): Promise<Map<string, number>> {
    const files = (await this.#list('rooms', room)).filter((name) => !name.startsWith(TEXT))
    const measure = async (name: string): Promise<[string, number]> => {
      const facts = await stat(join(this.path, 'rooms', room, name)).catch(unlessMissing)
      return [name.split('.')[0]!, facts?.size ?? 0]
    }
    return new Map(await Promise.all(files.map(measure)))
  }

  async isRevoked(room: string): Promise<boolean> {
    return Boolean(await stat(join(this.path, 'revoked', room)).catch(unlessMissing))
  }

  markRevoked(room: string): Promise<void> {
    return createDurably(join(this.path, 'revoked', room), '')
  }

  remove(room: string): Promise<void> {
    return rm(join(this.path, 'rooms', room), { recursive: true, force: true, maxRetries: 3 })
  }

  async #list(...parts: string[]): Promise<string[]> {
    const names = (await readdir(join(this.path, ...parts)).catch(unlessMissing)) ?? []
    return names.filter((name) => !name.startsWith('.'))
  }
}
