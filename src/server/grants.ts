import { lstat, readdir, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import type { FolderListing, Grant } from '../model/bridge.ts'
import { Refusal } from '../model/limits.ts'
import { digestOf, isInside, realPathOf, unlessMissing } from './disk.ts'
import { HttpRefusal } from './http.ts'

const MOST_FILES = 10_000
const MOST_FOLDERS = 10_000

/** A Markdown file that may be served. */
export interface Permitted {
  /** The id of its document. Two names for one file have the same. */
  id: string
  real: string
  /** Where its relative links start. */
  beside: string
  /** Its images must lie in here. */
  root: string
  /** The widest grant that covers it. */
  grant: Grant
}

export const isMarkdown = (file: string): boolean => /\.(md|markdown)$/i.test(file)

/** The grant for a path that the user typed. A Markdown file need not exist yet. */
export async function grantFor(named: string): Promise<Grant> {
  const absolute = path.resolve(named)
  const facts = await stat(absolute).catch(unlessMissing)
  const real = await realPathOf(absolute)
  if (facts?.isDirectory()) return { kind: 'folder', path: absolute, real }
  if (isMarkdown(absolute)) return { kind: 'file', path: absolute, real }
  if (!facts) throw new Refusal(`There is no folder ${named}. The name of a new file must end in .md.`)
  throw new Refusal(`${named} is not a Markdown file (.md or .markdown). To convert it: stet export IN -o OUT.md`)
}

/** Refuses any path that the grants do not cover once its symlinks are resolved. */
export async function permit(grants: readonly Grant[], file: string): Promise<Permitted> {
  const refusal = new HttpRefusal(403, 'Stet is not serving this file. Name it, or its folder, when you run stet.')
  if (!path.isAbsolute(file) || !isMarkdown(file)) throw refusal
  const [real, beside] = await Promise.all([realPathOf(file), realPathOf(path.dirname(file))]).catch(() => {
    throw refusal
  })
  const covers = (grant: Grant): boolean =>
    grant.kind === 'file'
      ? grant.real === real && (grant.path === file || grant.real === file)
      : isMarkdown(real) && isInside(grant.real, real) && isInside(grant.real, beside)
  const [grant] = grants.filter(covers).sort((a, b) => a.real.length - b.real.length)
  const isDangling = (await lstat(real).catch(() => undefined))?.isSymbolicLink()
  if (!grant || isDangling) throw refusal
  return { id: `file-${digestOf(real)}`, real, beside, root: grant.kind === 'folder' ? grant.real : beside, grant }
}

async function leadsToMarkdownIn(root: string, link: string): Promise<boolean> {
  const real = await realpath(link).catch(() => undefined)
  return real !== undefined && isMarkdown(real) && isInside(root, real)
}

/** The Markdown files under a real path, the shallowest first. It skips hidden folders and `node_modules`. */
export async function listMarkdown(root: string): Promise<FolderListing> {
  const files: string[] = []
  const folders = ['']
  const { compare } = new Intl.Collator('en', { numeric: true })
  for (const [index, folder] of folders.entries()) {
    if (index === MOST_FOLDERS || files.length > MOST_FILES)
      return { files: files.slice(0, MOST_FILES), truncated: true }
    const entries = await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => [])
    for (const entry of entries.sort((a, b) => compare(a.name, b.name))) {
      const name = folder + entry.name
      if (entry.isDirectory()) {
        if (!/^\.|^node_modules$/.test(entry.name)) folders.push(`${name}/`)
      } else if (isMarkdown(name)) {
        const isLinkInside = entry.isSymbolicLink() && (await leadsToMarkdownIn(root, path.join(root, name)))
        if (entry.isFile() || isLinkInside) files.push(name)
      }
    }
  }
  return { files, truncated: false }
}
