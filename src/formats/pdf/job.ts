import type { Block, BlockId } from '../../model/block.ts'
import type { Exported, Remark } from '../../model/manuscript.ts'
import type { Marks } from '../../model/inline.ts'
import type { Token, TokenKind } from '../render/highlight.ts'
import type { Drawing } from './figures/drawing.ts'
import type { PdfSettings } from './settings.ts'

/** The marks of the document, and those that only print has. */
export interface PrintMarks extends Marks {
  change?: 'inserted' | 'deleted'
  /** Indexes into the job's `annotations`. */
  annotations?: readonly number[]
  token?: TokenKind
}

export interface PrintRun {
  text: string
  marks: PrintMarks
}

export interface PrintBlock extends Block {
  runs: readonly PrintRun[]
}

/** A comment thread or the note on a suggested change, in a review copy. */
export interface Annotation {
  kind: 'comment' | 'resolved' | 'change'
  remarks: readonly Remark[]
}

export interface Picture {
  bytes: Uint8Array
  /** As `image-size` names it. */
  format: string
  /** In CSS pixels, upright. */
  width: number
  height: number
  /** As in Exif. */
  orientation?: number
}

/** What the renderers made of the document. Whatever is absent prints as its source or alt text. */
export interface Figures {
  /** By `formulaKey`. */
  formulas: Map<string, Drawing>
  diagrams: Map<BlockId, Drawing>
  tokens: Map<BlockId, readonly Token[]>
  /** By `src`. */
  pictures: Map<string, Picture>
}

export function formulaKey(tex: string, display: boolean): string {
  return `${display ? 'display' : 'inline'} ${tex}`
}

/** All that the engine needs, as plain data. */
export interface Job {
  blocks: readonly PrintBlock[]
  annotations: readonly Annotation[]
  figures: Figures
  settings: PdfSettings
  /** Stops once the pages are known; the result then has no bytes. */
  layoutOnly: boolean
}

export interface PdfMeasure {
  pageCount: number
  /** The page of each heading, from 1. */
  headingPages: Map<BlockId, number>
}

export interface ExportedPdf extends Exported, PdfMeasure {}

/** Long work tells it the fraction that is done, and awaits what it returns. */
export type Step = (fraction: number) => Promise<void> | undefined

export interface PdfOptions {
  /** Called with a growing fraction, the last time with 1. */
  onProgress?: (fraction: number) => void
  signal?: AbortSignal
}
