/** A language of a code block. `id` is what a Markdown fence names. */
export interface Language {
  id: string
  name: string
  aliases: readonly string[]
}

const NAMES = {
  bash: ['Bash', 'sh', 'zsh', 'shell'],
  c: ['C', 'h'],
  cpp: ['C++', 'c++', 'cc', 'hpp'],
  csharp: ['C#', 'cs', 'c#'],
  console: ['Console session', 'shell-session', 'shellsession'],
  css: ['CSS'],
  dart: ['Dart'],
  diff: ['Diff', 'patch'],
  dockerfile: ['Dockerfile', 'docker'],
  elixir: ['Elixir', 'ex'],
  go: ['Go', 'golang'],
  graphql: ['GraphQL', 'gql'],
  haskell: ['Haskell', 'hs'],
  html: ['HTML or XML', 'xml', 'svg', 'vue'],
  java: ['Java'],
  javascript: ['JavaScript', 'js', 'jsx', 'mjs', 'cjs'],
  json: ['JSON', 'jsonc', 'json5'],
  kotlin: ['Kotlin', 'kt'],
  latex: ['LaTeX', 'tex'],
  lua: ['Lua'],
  makefile: ['Makefile', 'make'],
  markdown: ['Markdown', 'md'],
  mermaid: ['Mermaid diagram'],
  perl: ['Perl', 'pl'],
  php: ['PHP'],
  powershell: ['PowerShell', 'ps1', 'pwsh'],
  protobuf: ['Protocol Buffers', 'proto'],
  python: ['Python', 'py'],
  r: ['R'],
  ruby: ['Ruby', 'rb'],
  rust: ['Rust', 'rs'],
  scala: ['Scala'],
  scss: ['SCSS'],
  sql: ['SQL'],
  swift: ['Swift'],
  toml: ['TOML or INI', 'ini'],
  typescript: ['TypeScript', 'ts', 'tsx'],
  yaml: ['YAML', 'yml'],
} as const

export type LanguageId = keyof typeof NAMES

/** For a picker, in the order of their names. */
export const LANGUAGES: readonly Language[] = Object.entries(NAMES).map(([id, [name, ...aliases]]) => ({
  id,
  name,
  aliases,
}))

/** The language that a fence's info string names, such as `JS title="a"` or `rust,ignore`. */
export function languageOf(info = ''): LanguageId | undefined {
  const word = /[\w#+-]+/.exec(info)?.[0].toLowerCase() ?? ''
  return LANGUAGES.find(({ id, aliases }) => id === word || aliases.includes(word))?.id as LanguageId | undefined
}
