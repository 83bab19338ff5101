/** The `.stet` file: one whole document. docs/documents.md describes what is in it. */
import type { StetDocument } from '../document/document.ts'
import { checkLimit, LIMITS, Refusal } from '../model/limits.ts'
import type { ImageFile } from '../model/manuscript.ts'
import { damaged, listIn, readContainer, writeContainer, type ContainerKind, type Entry } from './container.ts'
import { documentOf } from './state.ts'

export interface VersionDetails {
  id: string
  at: number
  name?: string
  reason?: string
  words?: number
  /** The text's fingerprint, by which an unchanged document is not kept twice. */
  fingerprint?: string
}

export interface ArchivedVersion extends VersionDetails {
  snapshot: Uint8Array
}

export interface Archive {
  state: Uint8Array
  images: ReadonlyMap<string, ImageFile>
  versions: readonly ArchivedVersion[]
  /** For a document that came from a Markdown file: its text in that file's own bytes and conventions. */
  markdown?: string
}

const KIND: ContainerKind = { manifest: 'stet.json', noun: '.stet file', mostBytes: LIMITS.unpackedBytes }
const STATE = 'document.yjs'
const MARKDOWN = 'document.md'
const imageName = (index: number): string => `images/${index}`
const versionName = (index: number): string => `versions/${index}.yjs.gz`

export function writeArchive({ state, images, versions, markdown }: Archive): Uint8Array {
  const entries: Entry[] = [
    { name: STATE, bytes: state },
    ...(markdown === undefined ? [] : [{ name: MARKDOWN, bytes: new TextEncoder().encode(markdown) }]),
    ...[...images.values()].map(({ bytes }, index) => ({ name: imageName(index), bytes, packed: true })),
    ...versions.map(({ snapshot }, index) => ({ name: versionName(index), bytes: snapshot, packed: true })),
  ]
  const details = {
    images: [...images].map(([src, { type }]) => ({ src, type })),
    versions: versions.map(({ snapshot, ...version }) => version),
  }
  return writeContainer(KIND, details, entries)
}

/** Checks the whole file. `doc` is the document in it, which nothing stores or shares. */
export function readArchive(bytes: Uint8Array): Archive & { doc: StetDocument } {
  const { manifest, entry, has } = readContainer(KIND, bytes)
  const images = listIn<{ src: string; type: string }>(KIND, manifest.images, { src: 'string', type: 'string' })
  if (!images.every(({ src, type }) => /^stet:[\da-f]{32}$/.test(src) && /^image\/[\w.+-]+$/.test(type))) {
    throw damaged(KIND, 'it lists an image that is none')
  }
  const versions = listIn<VersionDetails>(KIND, manifest.versions, {
    id: 'string',
    at: 'number',
    name: 'string?',
    reason: 'string?',
    words: 'number?',
    fingerprint: 'string?',
  })
  if (versions.some(({ at }) => Number.isNaN(new Date(at).getTime()))) throw damaged(KIND, 'a version has no date')
  const state = entry(STATE)
  return {
    state,
    images: new Map(images.map(({ src, type }, index) => [src, { type, bytes: entry(imageName(index)) }])),
    versions: versions.map((version, index) => ({ ...version, snapshot: entry(versionName(index)) })),
    markdown: has(MARKDOWN) ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(entry(MARKDOWN)) : undefined,
    doc: checkedDocument(state),
  }
}

function checkedDocument(state: Uint8Array): StetDocument {
  try {
    const doc = documentOf(state)
    checkLimit('blocks', doc.count, 'blocks')
    // Reading every block now finds what would otherwise fail on the screen.
    for (const { path } of doc.blocks()) checkLimit('nesting', path.length, 'levels of nesting')
    return doc
  } catch (cause) {
    throw cause instanceof Refusal ? cause : damaged(KIND, 'the document in it cannot be read', cause)
  }
}
