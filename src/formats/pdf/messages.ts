import type { Parcel } from '../../model/parcels.ts'
import type { FontFile } from './assets.ts'
import type { ExportedPdf } from './job.ts'

/** The page sends the addresses of the fonts once, and then each job in parcels. */
export type ToWorker = { fonts: Record<FontFile, string> } | Parcel

export type FromWorker = { progress: number } | { result: ExportedPdf } | { error: string }
