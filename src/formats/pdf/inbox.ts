import { parcelReceiver } from '../../model/parcels.ts'
import type { FontFile } from './assets.ts'
import type { Job } from './job.ts'
import type { ToWorker } from './messages.ts'

// The worker imports this first. It then takes in the document and fetches its main font while HarfBuzz still loads.

const started = new Map<FontFile, Promise<Uint8Array>>()
let addresses: Record<FontFile, string>
let deliver: (job: Job) => void
let next = expectJob()
const receive = parcelReceiver<Job>((job) => deliver(job))

function expectJob(): Promise<Job> {
  return new Promise((resolve) => (deliver = resolve))
}

async function download(file: FontFile): Promise<Uint8Array> {
  const response = await fetch(addresses[file])
  if (!response.ok) throw new Error(`the server answered ${response.status}`)
  return new Uint8Array(await response.arrayBuffer())
}

export function readFont(file: FontFile): Promise<Uint8Array> {
  const bytes = started.get(file) ?? download(file)
  started.delete(file)
  return bytes
}

/** The page sends a job only when the one before has ended. */
export async function nextJob(): Promise<Job> {
  const job = await next
  next = expectJob()
  return job
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if ('fonts' in data) {
    addresses = data.fonts
    started.set('sans', download('sans'))
    // After a failure, the job that needs the font tries again and reports the cause.
    started.get('sans')!.catch(() => started.delete('sans'))
  } else receive(data)
})

/** The page's first message, which the listener above has taken by then, says where the fonts are. */
export const fontsKnown = new Promise((resolve) => addEventListener('message', resolve, { once: true }))
