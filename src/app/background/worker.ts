/** Does the one job that the worker is named for. */
import { Refusal } from '../../model/limits.ts'
import { parcelReceiver, sendParcels } from '../../model/parcels.ts'
import { runJob, type JobName } from './jobs.ts'

/** Without `refusal`, the page tries the job itself. */
export interface Failure {
  failed: true
  refusal?: string
}

const failureOf = (error: unknown): Failure => ({
  failed: true,
  ...(error instanceof Refusal && { refusal: error.message }),
})

const receive = parcelReceiver<never>(async (input) => {
  await sendParcels(self, await runJob(self.name as JobName, input).catch(failureOf))
})
addEventListener('message', ({ data }) => receive(data))
