/** What the `stet` command's server, its processes and the tabs that it serves say to each other. */

/** The WebSocket subprotocol. A client offers its key as a second one, which keeps the key out of the address. */
export const BRIDGE_PROTOCOL = 'stet.1'

/** A file or folder that the user named on the command line. */
export interface Grant {
  kind: 'file' | 'folder'
  /** Absolute, as it was named. */
  path: string
  /** With symlinks resolved, at the time when it was named. */
  real: string
}

/** A Markdown file as the server gives it to a tab. */
export interface DiskFile {
  /** The id of its document in the browser. */
  id: string
  /** Its path within `folder`, or its bare name. */
  name: string
  /** The served folder that holds it. */
  folder?: string
  /** Null while there is no such file. */
  text: string | null
  /** Changes with the content. A write names the version that it replaces. */
  version: string
}

export interface FolderListing {
  /** Relative paths, with forward slashes. */
  files: string[]
  /** The folder is too large to list in full. */
  truncated: boolean
}

/** What a tab shows. `file` is set for a file on disk. It has no title, since an agent may not be allowed to know that. */
export interface Shown {
  id: string
  file?: string
}

export interface TabState {
  shown?: Shown
  /** When the writer was last in the tab. */
  usedAt: number
}

export interface TabInfo extends TabState {
  tab: number
  /** Another agent is working on the tab's document. */
  taken: boolean
}

export type TabRequest =
  { kind: 'tool'; document: string; tool: string; input: unknown; client: string } | { kind: 'open'; file: string }

/** `peer` is the receiver on the way to the server, and the sender on the way from it. */
export type Routed =
  | { type: 'request'; peer: number; call: number; request: TabRequest }
  | { type: 'cancel'; peer: number; call: number }
  /** Without a result, the tab no longer shows that document. */
  | { type: 'answer'; peer: number; call: number; result?: unknown }

export type BridgeMessage =
  | Routed
  | { type: 'tab'; state: TabState }
  | { type: 'process'; grants: readonly Grant[]; reading?: string }
  | { type: 'tabs'; tabs: TabInfo[] }
  /** To a tab: its file, or what the server may serve, has changed. */
  | { type: 'changed' }
  /** To a tab: the process has ended. */
  | { type: 'left'; peer: number }

/** The query that opens a file or lists a folder. */
export function queryFor(kind: Grant['kind'], path: string): string {
  return `?${kind}=${encodeURIComponent(path).replaceAll('%2F', '/')}`
}
