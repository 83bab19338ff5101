import type { FontFile } from './assets.ts'
import { typeset } from './engine.ts'
import type { PrintBlock } from './job.ts'
import type { FromWorker, ToWorker } from './messages.ts'

let batches: (readonly PrintBlock[])[] = []
let addresses: Record<FontFile, string>

const send = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer })

async function readFont(file: FontFile): Promise<Uint8Array> {
  const response = await fetch(addresses[file])
  if (!response.ok) throw new Error(`the server answered ${response.status}`)
  return new Uint8Array(await response.arrayBuffer())
}

addEventListener('message', async ({ data }: MessageEvent<ToWorker>) => {
  if ('blocks' in data) return void batches.push(data.blocks)
  const job = { ...data.job, blocks: batches.flat() }
  batches = []
  addresses = data.fonts
  try {
    const result = await typeset(job, readFont, { onProgress: (progress) => send({ progress }) })
    send({ result }, [result.bytes.buffer])
  } catch (error) {
    send({ error: (error as Error).message })
  }
})

// HarfBuzz has been awaited above, and a message that came before now would have been lost.
send({ ready: true })
