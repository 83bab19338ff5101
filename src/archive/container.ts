/** A zip with a manifest that states its format and a checksum of every other entry. */
import { strFromU8, strToU8, unzipSync, zipSync, type Zippable } from 'fflate'
import { checksum } from '../model/checksum.ts'
import { FORMAT_VERSION } from '../model/format.ts'
import { Refusal } from '../model/limits.ts'

export interface ContainerKind {
  /** The name of the manifest in the zip. */
  manifest: string
  /** What the writer calls such a file. */
  noun: string
  /** The most that it may hold when unpacked. */
  mostBytes: number
}

export interface Entry {
  name: string
  bytes: Uint8Array
  /** Already compressed, so it is stored as it is. */
  packed?: boolean
}

export interface Container {
  manifest: Record<string, unknown>
  /** Refuses an entry that is missing or damaged. */
  entry(name: string): Uint8Array
  has(name: string): boolean
}

const MB = 2 ** 20
/** Below this, the quickest compression saves too little time to notice. */
const LARGE = MB

export function damaged(kind: ContainerKind, why: string, cause?: unknown): Refusal {
  return new Refusal(`This ${kind.noun} is damaged: ${why}.`, { cause })
}

export function writeContainer(kind: ContainerKind, details: object, entries: readonly Entry[]): Uint8Array {
  const sums = Object.fromEntries(entries.map(({ name, bytes }) => [name, checksum([bytes])]))
  const files: Zippable = { [kind.manifest]: strToU8(JSON.stringify({ format: FORMAT_VERSION, ...details, sums })) }
  for (const { name, bytes, packed } of entries) {
    files[name] = [bytes, { level: packed ? 0 : bytes.length > LARGE ? 1 : 6 }]
  }
  return zipSync(files)
}

/** Refuses a file that is of another kind, damaged, too large or of a later format. */
export function readContainer(kind: ContainerKind, bytes: Uint8Array): Container {
  const files = new Map(Object.entries(unzip(kind, bytes)))
  const manifest = parseManifest(kind, files.get(kind.manifest)!)
  const sums = new Map(Object.entries(manifest.sums ?? {}))
  return {
    manifest,
    has: (name) => sums.has(name) || files.has(name),
    entry(name) {
      const file = files.get(name)
      if (!file) throw damaged(kind, 'a part of it is missing')
      if (checksum([file]) !== sums.get(name)) throw damaged(kind, 'a part of it does not match its checksum')
      return file
    },
  }
}

function unzip(kind: ContainerKind, bytes: Uint8Array): Record<string, Uint8Array> {
  if (bytes.length === 0) throw damaged(kind, 'it is empty')
  if (strFromU8(bytes.subarray(0, 2)) !== 'PK') throw new Refusal(`This is not a ${kind.noun}.`)
  let total = 0
  let hasManifest = false
  const attempt = (options?: Parameters<typeof unzipSync>[1]): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, options)
    } catch (cause) {
      throw damaged(kind, 'it is cut short or cannot be unpacked', cause)
    }
  }
  attempt({
    filter({ name, size, originalSize }) {
      total += Math.max(size, originalSize)
      hasManifest ||= name === kind.manifest
      return false
    },
  })
  if (!hasManifest) throw new Refusal(`This is not a ${kind.noun}, but another kind of zip file.`)
  checkSize(kind, total)
  return attempt()
}

export function checkSize(kind: ContainerKind, bytes: number): void {
  if (bytes <= kind.mostBytes) return
  const [found, most] = [bytes, kind.mostBytes].map((size) => Math.ceil(size / MB).toLocaleString('en'))
  throw new Refusal(`This ${kind.noun} is too large: ${found} MB when unpacked, and the limit is ${most} MB.`)
}

function parseManifest(kind: ContainerKind, bytes: Uint8Array): Record<string, unknown> {
  const manifest = parseJson(kind, bytes) as Record<string, unknown> | null
  if (typeof manifest?.format !== 'number') throw damaged(kind, 'it states no format')
  if (manifest.format > FORMAT_VERSION) {
    throw new Refusal(`A newer version of Stet made this ${kind.noun}. Update Stet to open it.`)
  }
  return manifest
}

function parseJson(kind: ContainerKind, bytes: Uint8Array): unknown {
  try {
    return JSON.parse(strFromU8(bytes))
  } catch (cause) {
    throw damaged(kind, 'its list of contents is not valid JSON', cause)
  }
}

/** The type of each field; `?` lets it be absent. */
type Fields<T> = Record<keyof T, `${'string' | 'number'}${'' | '?'}`>

/** A list in the manifest, with only the fields named. */
export function listIn<T>(kind: ContainerKind, list: unknown, fields: Fields<T>): T[] {
  if (!Array.isArray(list)) throw damaged(kind, 'its list of contents is incomplete')
  return list.map((item) => {
    const values = Object.entries<string>(fields).flatMap(([name, type]) => {
      const value = item?.[name]
      if (value === undefined && type.endsWith('?')) return []
      if (!type.startsWith(typeof value)) throw damaged(kind, 'its list of contents is incomplete')
      return [[name, value]]
    })
    return Object.fromEntries(values) as T
  })
}
