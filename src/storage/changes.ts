export interface LibraryChange {
  id: string
  kind: 'put' | 'trashed' | 'restored' | 'deleted' | 'versions'
}

const CHANNEL = 'stet:library'

/** Calls the listener for each change made in any tab, this one included, until the returned function is called. */
export function onLibraryChange(listener: (change: LibraryChange) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL)
  channel.onmessage = ({ data }) => {
    if (typeof data?.id === 'string') listener(data)
  }
  return () => channel.close()
}

export function announce(id: string, kind: LibraryChange['kind']): void {
  const channel = new BroadcastChannel(CHANNEL)
  channel.postMessage({ id, kind })
  channel.close()
}
