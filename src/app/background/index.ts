import { Refusal } from '../../model/limits.ts'
import { parcelReceiver, sendParcels } from '../../model/parcels.ts'
import { runJob, type Input, type JobName, type Output } from './jobs.ts'
import type { Failure } from './worker.ts'
import workerUrl from './worker.ts?worker&url'

/** Runs a job in a worker of its own, or on this thread where the page may not start one or cannot load its code. */
export async function inBackground<Name extends JobName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  let worker: Worker | undefined
  const answer = await new Promise<Output<Name> | Failure>((resolve, reject) => {
    const receive = parcelReceiver(resolve)
    worker = new Worker(workerUrl, { type: 'module', name })
    worker.onmessage = ({ data }) => receive(data)
    worker.onerror = reject
    sendParcels(worker, input).catch(reject)
  })
    .finally(() => worker?.terminate())
    .catch((): Failure => ({ failed: true }))
  if (!('failed' in answer)) return answer
  if (answer.refusal) throw new Refusal(answer.refusal)
  return runJob(name, input)
}
