/** Carries messages to every other replica of one document. It may lose, repeat and reorder them. */
export interface Transport {
  send(bytes: Uint8Array): void
  /** Names the one function that is given each message from another replica. */
  receive(listener: (bytes: Uint8Array) => void): void
  close(): void
}

/** Reaches the other tabs of this browser that have the document open. */
export function tabTransport(documentId: string): Transport {
  const channel = new BroadcastChannel(`stet:sync:${documentId}`)
  return {
    send: (bytes) => channel.postMessage(bytes),
    receive(listener) {
      channel.onmessage = ({ data }) => listener(data)
    },
    close: () => channel.close(),
  }
}
