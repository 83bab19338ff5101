/** Times and errors as the writer reads them. */

/** The time of day, after "Today", "Yesterday" or the date. */
export function momentOf(at: number, now = new Date()): string {
  const date = new Date(at)
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1)
  const near = { [now.toDateString()]: 'Today', [yesterday.toDateString()]: 'Yesterday' }[date.toDateString()]
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric'
  const day = near ?? date.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year })
  return `${day}, ${date.toLocaleTimeString(undefined, { timeStyle: 'short' })}`
}

export function messageOf(error: unknown): string {
  return error instanceof DOMException && /Quota|Security|Unknown/.test(error.name)
    ? 'The browser’s storage is full or blocked.'
    : error instanceof Error
      ? error.message
      : String(error)
}

export const EVICTION =
  'This browser has not promised to keep Stet’s storage, and may clear it when space runs low or after weeks without a visit. Keep a backup, or install Stet as an app.'
