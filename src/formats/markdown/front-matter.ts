/** A rule followed by a blank line opens front matter only when a key comes next. */
const YAML = /^---[ \t]*\n(?![ \t]*\n)|^---\s*\n[\w-]+:\s/
const TOML = /^\+\+\+[ \t]*\n/

/** The front matter that normalised text begins with: its language, its content and how many lines it takes. */
export function frontMatter(text: string): { language: string; content: string; lines: number } | undefined {
  const language = YAML.test(text) ? 'yaml' : TOML.test(text) ? 'toml' : undefined
  if (!language) return undefined
  const end = text.search(language === 'yaml' ? /\n(---|\.\.\.)[ \t]*(\n|$)/ : /\n\+\+\+[ \t]*(\n|$)/)
  if (end < 0) return undefined
  const matter = text.slice(0, end).split('\n')
  return { language, content: matter.slice(1).join('\n'), lines: matter.length + 1 }
}
