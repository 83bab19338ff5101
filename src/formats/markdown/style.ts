import type { Scope } from './scope.ts'

/** The choices that Markdown leaves to the writer of a file. */
export interface Style {
  lineEnd: string
  bullet: string
  /** What follows an item's number. */
  delimiter: string
  italic: string
  bold: string
  /** What comes before the end of a line to make it a line break. */
  lineBreak: string
  fence: string
  divider: string
  /** Headings of the first two levels are underlined. */
  underlines: boolean
}

export const DEFAULT_STYLE: Style = {
  lineEnd: '\n',
  bullet: '-',
  delimiter: '.',
  italic: '*',
  bold: '**',
  lineBreak: '\\',
  fence: '`',
  divider: '---',
  underlines: false,
}

/** What writing a block needs to know of its document. */
export interface Context {
  style: Style
  /** Worked out on first use, since few blocks need it. */
  scope(): Scope
}

const INLINE_SIGNS = {
  italic: /(?<![^\s(])([*_])[\p{L}\p{N}][^*_\n]*(?<!\s)\1(?![\w*])/u,
  bold: /(?<![^\s(])(\*\*|__)[\p{L}\p{N}][^*_\n]*(?<!\s)\1(?![\w*])/u,
  lineBreak: /\S(\\| {2})\r?\n[ \t>]*\S/,
}

/** `style` with the inline choices that this running text shows. */
export function inlineStyleOf(prose: string, style: Style): Style {
  const shown = { ...style }
  const outsideCode = prose.replace(/`[^`\n]*`/g, 'x')
  for (const choice of ['italic', 'bold', 'lineBreak'] as const) {
    shown[choice] = INLINE_SIGNS[choice].exec(outsideCode)?.[1] ?? style[choice]
  }
  return shown
}
