export const FORMATS = {
  md: { extension: 'md', mediaType: 'text/markdown' },
  txt: { extension: 'txt', mediaType: 'text/plain' },
  html: { extension: 'html', mediaType: 'text/html' },
  docx: { extension: 'docx', mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document' },
  stet: { extension: 'stet', mediaType: 'application/zip' },
  pdf: { extension: 'pdf', mediaType: 'application/pdf' },
} as const

export type Format = keyof typeof FORMATS

const BY_EXTENSION = new Map<string | undefined, Format>([
  ...(Object.keys(FORMATS) as Format[]).map((format) => [format, format] as const),
  ['markdown', 'md'],
  ['htm', 'html'],
])

/** The format that a file's extension names, in any letter case. */
export function formatOf(fileName: string): Format | undefined {
  return BY_EXTENSION.get(/\.(\w+)$/.exec(fileName)?.[1]!.toLowerCase())
}
