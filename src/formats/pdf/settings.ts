export interface PdfSettings {
  paper: 'a4' | 'letter'
  landscape: boolean
  margins: 'narrow' | 'normal' | 'wide'
  pageNumbers: boolean
  /** The document's title, at the top of each page but the first. */
  runningTitle: boolean
  /** A table of contents, after the title. */
  contents: boolean
  /** A language tag for screen readers. Text that is mostly in another script overrules it. */
  language: string
}

/** The countries in which Letter is the usual paper. */
const LETTER_REGIONS = 'US CA MX PR PH CL CO CR VE GT SV NI PA BZ DO'.split(' ')

export function defaultPdfSettings(
  locale = globalThis.navigator?.language ?? new Intl.DateTimeFormat().resolvedOptions().locale,
): PdfSettings {
  // Some systems add a variant that is no language tag, as in `en-US@posix`.
  const language = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}\b)?/i.exec(locale)?.[0] ?? 'en'
  const region = /-([A-Z]{2})$/.exec(language)?.[1] ?? new Intl.Locale(language).maximize().region ?? ''
  return {
    paper: LETTER_REGIONS.includes(region) ? 'letter' : 'a4',
    landscape: false,
    margins: 'normal',
    pageNumbers: true,
    runningTitle: true,
    contents: false,
    language,
  }
}

const CHOICES: Record<string, readonly unknown[] | undefined> = {
  paper: ['a4', 'letter'],
  margins: ['narrow', 'normal', 'wide'],
}

/** The given settings, with a default for each one that is absent or has no meaning. */
export function validSettings(given: Partial<PdfSettings>, defaults = defaultPdfSettings()): PdfSettings {
  const entries = Object.entries(defaults).map(([name, fallback]) => {
    const value = given[name as keyof PdfSettings]
    return [name, (CHOICES[name]?.includes(value) ?? typeof value === typeof fallback) ? value : fallback]
  })
  return Object.fromEntries(entries) as PdfSettings
}
