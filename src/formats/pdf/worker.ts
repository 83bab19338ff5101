import { nextJob, readFont } from './inbox.ts'
import { typeset } from './engine.ts'
import type { FromWorker } from './messages.ts'

const send = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer })

async function runNextJob(): Promise<void> {
  const job = await nextJob()
  try {
    const result = await typeset(job, readFont, { onProgress: (progress) => send({ progress }) })
    send({ result }, [result.bytes.buffer])
  } catch (error) {
    send({ error: (error as Error).message })
  }
  void runNextJob()
}

void runNextJob()
