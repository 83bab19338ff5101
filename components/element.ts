/** The public face of `<stet-editor>`. The package’s types come from this file, and need no other package. */
import type { PdfSettings } from '../src/formats/pdf/settings.ts'

export type { PdfSettings }
export type AgentAccess = 'off' | 'read' | 'comment' | 'suggest'
export type ExportFormat = 'pdf' | 'md' | 'html' | 'docx' | 'stet'

export interface ExportOptions {
  /** Adds the comments and pending changes, to a PDF or Word file. */
  reviewCopy?: boolean
  pdf?: Partial<PdfSettings>
  onProgress?(fraction: number): void
  signal?: AbortSignal
}

/** A document, open for writing. It is kept in this browser and is live in every tab that opens the same id. */
export interface StetEditorElement extends HTMLElement {
  /** The document's id: 1 to 64 letters, digits, hyphens or underscores. */
  doc: string
  /** What agents may do. Without it, the editor offers no tools. */
  agentAccess?: AgentAccess | null
  /** Resolves when the document is loaded and takes input. */
  readonly ready: Promise<void>
  /** The accepted text. Pending suggestions and comments are not in it. */
  getMarkdown(): Promise<string>
  /** Replaces the content, as one undo step. */
  setMarkdown(text: string): Promise<void>
  /** The same from `.md`, `.txt`, `.html`, `.docx` or `.stet`. On a bad file it rejects and changes nothing. */
  importFile(file: File): Promise<void>
  /** `stet` holds everything, with comments and history. */
  exportAs(format: ExportFormat, options?: ExportOptions): Promise<Blob>
  /** Scrolls to the first match, selects it and takes focus. */
  selectText(text: string): Promise<boolean>
  /** Resolves when every edit so far is on disk; rejects if it cannot be. */
  saved(): Promise<void>
}

declare global {
  interface GlobalEventHandlersEventMap {
    'stet-open': CustomEvent<void>
    'stet-change': CustomEvent<{ origin: 'local' | 'history' | 'remote' }>
    'stet-comment': CustomEvent
    'stet-suggestion': CustomEvent
  }
}
