/** A backup: a zip of `.stet` files, each of which also opens by itself. */
import { listIn, readContainer, writeContainer, type ContainerKind } from './container.ts'

export interface BackedUp {
  id: string
  title: string
  createdAt: number
  updatedAt: number
  trashedAt?: number
  words?: number
  /** What agents may do in it. */
  access?: string
}

export interface Backup {
  /** `archive` gives the `.stet` file, and refuses one that is damaged. */
  documents: (BackedUp & { archive(): Uint8Array })[]
}

export const BACKUP: ContainerKind = { manifest: 'backup.json', noun: 'Stet backup', mostBytes: 2000 * 2 ** 20 }

const NAME_LENGTH = 60

function fileName({ id, title }: BackedUp, index: number): string {
  const words = (title || id).slice(0, NAME_LENGTH).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  return `${[index + 1, ...words].join(' ')}.stet`
}

export function writeBackup(documents: readonly (BackedUp & { bytes: Uint8Array })[]): Uint8Array {
  const named = documents.map((document, index) => ({ ...document, name: fileName(document, index) }))
  return writeContainer(
    BACKUP,
    { documents: named.map(({ bytes, ...details }) => details) },
    named.map(({ name, bytes }) => ({ name, bytes, packed: true })),
  )
}

export function readBackup(bytes: Uint8Array): Backup {
  const { manifest, entry } = readContainer(BACKUP, bytes)
  const listed = listIn<BackedUp & { name: string }>(BACKUP, manifest.documents, {
    id: 'string',
    name: 'string',
    title: 'string',
    createdAt: 'number',
    updatedAt: 'number',
    trashedAt: 'number?',
    words: 'number?',
    access: 'string?',
  })
  return { documents: listed.map(({ name, ...details }) => ({ ...details, archive: () => entry(name) })) }
}
