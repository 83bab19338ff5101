import { fontsKnown, nextJob, readFont } from './inbox.ts'
import { paragraph } from '../../model/block.ts'
import { typeset } from './engine.ts'
import type { FromWorker } from './messages.ts'
import { defaultPdfSettings } from './settings.ts'

const SAMPLE = 'The quick brown fox jumps over the lazy dog, and “Jack’s five” boxing wizards. '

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

/** Sets a page while the writer reaches for the button or the document is on its way, so that the code is compiled. */
async function rehearse(): Promise<void> {
  const blocks = Array.from({ length: 12 }, (_, at) => ({ ...paragraph(SAMPLE.repeat(3)), id: `b${at}` }))
  const figures = { formulas: new Map(), diagrams: new Map(), tokens: new Map(), pictures: new Map() }
  await fontsKnown
  await typeset(
    { blocks, annotations: [], figures, settings: defaultPdfSettings('en-GB'), layoutOnly: false },
    readFont,
  )
}

// A real job reports whatever fails here.
rehearse().then(runNextJob, runNextJob)
