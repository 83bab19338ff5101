/** Text from a file, or a file's name, must not steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ')

export function warn(text: string): void {
  console.error(`stet: ${printable(text)}`)
}

/** Shows how far the work is, on one line of a terminal. Without a label, it clears that line. */
export function showProgress(label = '', fraction?: number): void {
  if (!process.stderr.isTTY) return
  const text = fraction === undefined ? label : `${label} ${Math.round(fraction * 100)}%`
  process.stderr.write(`\r${printable(text).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`)
}

/** Lets `stop` finish before a signal ends the process. A second signal ends it at once. */
export function onStop(stop: () => Promise<unknown>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => void stop().finally(() => process.exit()))
  }
}
