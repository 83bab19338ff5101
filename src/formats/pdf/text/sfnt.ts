import { unzlibSync } from 'fflate'

const WOFF_SIGNATURE = 0x774f4646
const TRUETYPE_VERSION = 0x10000

const padded = (length: number): number => (length + 3) & ~3

function checksum(view: DataView, from: number, length: number): number {
  let sum = 0
  for (let at = from; at < from + length; at += 4) sum = (sum + view.getUint32(at)) >>> 0
  return sum
}

/** A TrueType file that holds these tables, by their tags. */
export function assembleFont(tables: Record<string, Uint8Array>): Uint8Array {
  const tags = Object.keys(tables).sort()
  let at = 12 + 16 * tags.length
  const bytes = new Uint8Array(tags.reduce((size, tag) => size + padded(tables[tag]!.length), at))
  const view = new DataView(bytes.buffer)
  const depth = Math.floor(Math.log2(tags.length))
  view.setUint32(0, TRUETYPE_VERSION)
  const search = [tags.length, 16 << depth, depth, 16 * tags.length - (16 << depth)]
  search.forEach((value, index) => view.setUint16(4 + 2 * index, value))
  tags.forEach((tag, index) => {
    const [table, entry] = [tables[tag]!, 12 + 16 * index]
    bytes.set(new TextEncoder().encode(tag), entry)
    bytes.set(table, at)
    view.setUint32(entry + 4, checksum(view, at, table.length))
    view.setUint32(entry + 8, at)
    view.setUint32(entry + 12, table.length)
    at += padded(table.length)
  })
  return bytes
}

/** The TrueType file inside a WOFF file, which HarfBuzz does not read. Other bytes are returned as they are. */
export function unwrapWoff(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (view.getUint32(0) !== WOFF_SIGNATURE) return bytes
  const tables: Record<string, Uint8Array> = {}
  for (let index = 0; index < view.getUint16(12); index++) {
    const entry = 44 + 20 * index
    const [offset, stored, length] = [view.getUint32(entry + 4), view.getUint32(entry + 8), view.getUint32(entry + 12)]
    const data = bytes.subarray(offset, offset + stored)
    const tag = String.fromCharCode(...bytes.subarray(entry, entry + 4))
    tables[tag] = stored < length ? unzlibSync(data, { out: new Uint8Array(length) }) : data
  }
  return assembleFont(tables)
}
