import type { FontFile } from './assets.ts'
import type { ExportedPdf, Job } from './job.ts'

/** The page sends the addresses of the fonts once. For each job it sends the blocks in batches, and then the rest. */
export type ToWorker = { fonts: Record<FontFile, string> } | { blocks: Job['blocks'] } | { job: Omit<Job, 'blocks'> }

export type FromWorker = { progress: number } | { result: ExportedPdf } | { error: string }
