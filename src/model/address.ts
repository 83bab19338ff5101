const LINK_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:']
const RELATIVE_TO = 'https://relative.invalid/'
const STORED_IMAGE = 'stet:'

/** Whether following the link runs no code. Relative addresses and `#heading` are safe. */
export function isSafeLink(href: string): boolean {
  try {
    return LINK_PROTOCOLS.includes(new URL(href, RELATIVE_TO).protocol)
  } catch {
    return false
  }
}

export function isStoredImage(src: string): boolean {
  return src.startsWith(STORED_IMAGE)
}

/** The `src` under which these bytes are stored. Equal images get the same one. */
export async function storedImageSrc(bytes: Uint8Array): Promise<string> {
  const { digest } = await import('lib0/hash/sha256')
  const hex = Array.from(digest(bytes).subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0'))
  return STORED_IMAGE + hex.join('')
}
