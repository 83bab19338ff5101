export function isDocumentId(id: string): boolean {
  return /^[A-Za-z0-9_-]{1,64}$/.test(id)
}
