import { atom } from 'nanostores'
import type { StetApp } from './stet-app.ts'
import { messageOf } from './wording.ts'

export interface Task {
  label: string
  /** Absent while it is not known. */
  fraction?: number
  cancel?(): void
}

export interface TaskControl {
  signal: AbortSignal
  onProgress(fraction: number): void
}

/** The long work that is going on. */
export const $tasks = atom<readonly Task[]>([])

/** Shows progress while `work` runs, and its error as a notice. The same label does not run twice at once. */
export async function runTask(
  app: StetApp,
  { label, cancellable }: { label: string; cancellable?: boolean },
  work: (control: TaskControl) => Promise<unknown>,
): Promise<void> {
  if ($tasks.get().some((task) => task.label === label)) return
  const controller = new AbortController()
  const task: Task = { label, cancel: cancellable ? () => controller.abort() : undefined }
  const onProgress = (fraction: number): void => {
    task.fraction = fraction
    $tasks.set([...$tasks.get()])
  }
  $tasks.set([...$tasks.get(), task])
  try {
    await work({ signal: controller.signal, onProgress })
  } catch (error) {
    if (!controller.signal.aborted) app.session?.notify({ text: messageOf(error), kind: 'error' })
  } finally {
    $tasks.set($tasks.get().filter((other) => other !== task))
  }
}
