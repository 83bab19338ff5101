import { Refusal } from '../model/limits.ts'

/** What the writer is told. */
export const PROBLEMS = {
  full: 'Browser storage is full. Free some space or download a copy; saving resumes by itself.',
  unavailable: 'The browser is blocking or failing to save. Download a copy; saving resumes when it can.',
  newer: 'A newer version of Stet saved this document. Reload to edit it.',
  repaired: 'A damaged part of this document was restored from its spare copy. Nothing was lost.',
  lost: 'Part of this document is damaged, so some text may be missing. The damaged data is kept for recovery.',
}

export function problemOf(error: unknown): string {
  if (error instanceof Refusal) return error.message
  return (error as Error)?.name === 'QuotaExceededError' ? PROBLEMS.full : PROBLEMS.unavailable
}
