const share = Number(process.env.STET_SOAK ?? 0)

/** Whether this is the long form of the trials, which `npm run soak` asks for. */
export const isSoak = share > 0

export const SEED = Number(process.env.STET_SEED ?? 1)

/** A trial's size: `quick` in CI, and the share of `full` that `$STET_SOAK` gives. */
export const sized = (quick, full) => Math.max(quick, Math.round(full * share))

/** Prints a line in the long form only. */
export function report(line) {
  if (isSoak) console.log(line)
}

/** Reports each tenth of the work. */
export function progress(what, done, total) {
  if (done % Math.ceil(total / 10) === 0 || done === total) report(`${what}: ${done} of ${total}`)
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
