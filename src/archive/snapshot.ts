/** A version of a document is its state, compressed with gzip. */
import { gunzipSync } from 'fflate'
import { LIMITS, Refusal } from '../model/limits.ts'

/** The browser compresses in slices, so typing goes on meanwhile. */
export async function packSnapshot(state: Uint8Array): Promise<Uint8Array> {
  const packed = new Blob([state as BlobPart]).stream().pipeThrough(new CompressionStream('gzip'))
  return new Uint8Array(await new Response(packed).arrayBuffer())
}

export function unpackSnapshot(bytes: Uint8Array): Uint8Array {
  try {
    // The last four bytes state the size, and no more than that is unpacked.
    const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true)
    if (size > LIMITS.unpackedBytes) throw new RangeError('The snapshot is too large.')
    return gunzipSync(bytes, { out: new Uint8Array(size) })
  } catch (cause) {
    throw new Refusal('This version is damaged and cannot be opened.', { cause })
  }
}
