import core from 'highlight.js/lib/core'
import { GRAMMARS } from './grammars.ts'
import { languageOf } from './languages.ts'

/** Each kind of token, with the scopes of highlight.js that it stands for. */
const SCOPES = {
  keyword: ['keyword', 'doctag', 'template-tag', 'name', 'selector-tag', 'section'],
  string: ['string', 'regexp', 'char', 'link', 'code'],
  number: ['number', 'literal', 'symbol', 'bullet'],
  comment: ['comment', 'quote', 'meta'],
  function: ['title', 'built_in', 'selector-class', 'selector-id'],
  type: ['type', 'class_'],
  property: ['attr', 'attribute', 'property', 'variable', 'template-variable'],
  inserted: ['addition'],
  deleted: ['deletion'],
} as const

export type TokenKind = keyof typeof SCOPES

export interface Token {
  from: number
  to: number
  kind: TokenKind
}

/** Longer code stays plain: some grammars take more than linear time. */
const MOST_CHARACTERS = 50_000
const LONGEST_LINE = 2_000

const KINDS = new Map<string, TokenKind>(
  Object.entries(SCOPES).flatMap(([kind, scopes]) => scopes.map((scope) => [scope, kind as TokenKind] as const)),
)
const highlighter = core.newInstance()
highlighter.configure({ classPrefix: '' })

/** Reads the markup that highlight.js writes: nothing but spans, text, and an entity for each special character. */
function tokensIn(html: string): Token[] {
  const tokens: Token[] = []
  const open: (TokenKind | undefined)[] = []
  let at = 0
  for (const [part, scopes] of html.matchAll(/<span class="([^"]*)">|<\/span>|&[^;]+;|[^<&]+/g)) {
    if (scopes !== undefined) {
      const scope = scopes.split(' ').findLast((name) => KINDS.has(name))
      open.push(scope ? KINDS.get(scope) : scopes === 'subst' ? undefined : open.at(-1))
    } else if (part === '</span>') {
      open.pop()
    } else {
      const [kind, last, to] = [open.at(-1), tokens.at(-1), at + (part.startsWith('&') ? 1 : part.length)]
      if (last?.to === at && last.kind === kind) last.to = to
      else if (kind) tokens.push({ from: at, to, kind })
      at = to
    }
  }
  return tokens
}

/** The coloured stretches of `code`, in order and without overlap. An unknown language has none. */
export async function highlight(code: string, language: string | undefined): Promise<Token[]> {
  const id = languageOf(language)
  const load = id && GRAMMARS[id]
  if (!load || code.length > MOST_CHARACTERS || code.split('\n').some((line) => line.length > LONGEST_LINE)) return []
  if (!highlighter.listLanguages().includes(id)) highlighter.registerLanguage(id, (await load()).default)
  return tokensIn(highlighter.highlight(code, { language: id, ignoreIllegals: true }).value)
}
