/** The HTML tag of each mark that has one, outermost first. Emphasis takes its tag where `*` would not be read. */
export const TAGS = {
  highlight: 'mark',
  underline: 'ins',
  strike: 's',
  italic: 'em',
  bold: 'strong',
  sub: 'sub',
  sup: 'sup',
} as const

export type TagMark = keyof typeof TAGS

export const DEPTHS: Partial<Record<TagMark, 'italicDepth' | 'boldDepth'>> = {
  italic: 'italicDepth',
  bold: 'boldDepth',
}

/** Deeper emphasis than this counts as this deep. */
export const DEEPEST_EMPHASIS = 4
