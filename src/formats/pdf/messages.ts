import type { FontFile } from './assets.ts'
import type { ExportedPdf, Job } from './job.ts'

/** The page sends a document's blocks in batches, and then the rest of the job. */
export type ToWorker = { blocks: Job['blocks'] } | { job: Omit<Job, 'blocks'>; fonts: Record<FontFile, string> }

export type FromWorker = { ready: true } | { progress: number } | { result: ExportedPdf } | { error: string }
