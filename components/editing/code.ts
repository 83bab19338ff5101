import { reshape } from '../../src/document/commands/blocks.ts'
import { languageOf, LANGUAGES } from '../../src/formats/render/languages.ts'
import type { BlockId } from '../../src/model/block.ts'
import type { Editing } from './editing.ts'
import { filtered } from './filter.ts'
import type { Option } from './options.ts'
import { openPicker } from './picker.ts'
import { selectionRect } from './places.ts'

/** The language in a fence's info string. What follows it, such as `title="a.js"`, is not ours to change. */
const LANGUAGE = /^[^\s,{]*/

export function languageName(info = ''): string {
  const id = languageOf(info)
  return LANGUAGES.find((language) => language.id === id)?.name ?? (LANGUAGE.exec(info)![0] || 'Plain text')
}

export function pickLanguage(
  editing: Editing,
  { typed, button, block = editing.surface.range().from.block }: { typed?: string; button?: Element; block?: BlockId },
): void {
  const { surface, doc, page } = editing
  const info = doc.shape(block)!.language ?? ''
  const option = (title: string, id: string, keywords = ''): Option & { keywords: string } => ({
    title,
    keywords: `${id} ${keywords}`,
    checked: title === languageName(info),
    run() {
      const language = id ? info.replace(LANGUAGE, id) : undefined
      if (doc.has(block)) surface.run(() => reshape(doc, [block], { language }), { scroll: false })
    },
  })
  const known = [
    option('Plain text', '', 'none'),
    ...LANGUAGES.map(({ id, name, aliases }) => option(name, id, aliases.join(' '))),
  ]
  const options = (query: string): Option[] | string => {
    const word = query.trim().toLowerCase()
    const exact = known.filter(({ keywords }) => word && keywords.split(' ').includes(word))
    const found = [...new Set([...exact, ...filtered(known, query)])]
    if (found.length > 0) return found
    return /^[\w+#.-]+$/.test(word)
      ? [{ ...option(word, word), detail: 'without colours' }]
      : 'No language has that name.'
  }
  openPicker(
    {
      anchor: button ?? (() => selectionRect(editing)),
      owner: page,
      label: 'Code language',
      placement: button ? 'bottom-end' : 'bottom-start',
    },
    { label: 'Language', placeholder: 'Search languages', value: typed, waits: true, options },
  )
}

export async function copyCode({ session, doc }: Editing, block: BlockId): Promise<void> {
  try {
    await navigator.clipboard.writeText(doc.text(block))
    session.notify({ text: 'Copied.' })
  } catch {
    session.notify({ text: 'The browser did not allow copying. Select the code and copy it instead.' })
  }
}
