const MONOSPACE =
  /\bmono(space)?\b|courier|consolas|menlo|monaco|lucida console|inconsolata|(fira|source|cascadia) code/i

/** Whether a font's name, or a CSS list of them, is one that people choose for code. */
export function isMonospace(font: string): boolean {
  return MONOSPACE.test(font)
}
