/** What `stet` and `stet mcp` have in common. */
import { randomBytes } from 'node:crypto'
import path from 'node:path'
import { decodeText } from '../formats/decode.ts'
import type { Grant } from '../model/bridge.ts'
import { causeOf } from '../server/disk.ts'
import type { MarkdownReader } from '../server/files.ts'
import { loadSecret, stateFolder } from '../server/keys.ts'
import { Link } from '../server/link.ts'
import { DEFAULT_PORT, parse, portOf } from './arguments.ts'
import { warn } from './terminal.ts'

/** The build puts this module in `dist/node/`. */
export const APP_FOLDER = path.join(import.meta.dirname, '..', 'app')

export const markdownReader: MarkdownReader = {
  decode: decodeText,
  async imagesIn(text) {
    const { blocks } = (await import('../formats/markdown/parse.ts')).parseMarkdown(text)
    return new Set(blocks.flatMap(({ runs }) => runs.flatMap(({ marks }) => marks.image?.src ?? [])))
  },
}

export function parseServing(args: string[]): { named?: string; port: number; mayOpen: boolean } {
  const { values, positionals } = parse(args, { port: { type: 'string' }, 'no-open': { type: 'boolean' } }, 1)
  return { named: positionals[0], port: portOf(values.port) ?? DEFAULT_PORT, mayOpen: !values['no-open'] }
}

export function createLink(port: number, grants: readonly Grant[]): Link {
  let secret: Buffer
  try {
    secret = loadSecret(stateFolder())
  } catch (error) {
    warn(`Stet cannot keep its secret in ${stateFolder()}: ${causeOf(error)}. No other stet can share this port.`)
    secret = randomBytes(32)
  }
  const spareFolder = path.join(stateFolder(), 'documents')
  return new Link({ port, secret, appFolder: APP_FOLDER, spareFolder, markdown: markdownReader }, grants)
}

/** The address has been printed, so a machine without a browser needs no more than a hint. */
export async function openBrowser(address: string): Promise<void> {
  const hint = (): void => warn('No browser could be opened. Open the address yourself.')
  try {
    const name = process.env.BROWSER
    if (name === 'none') return
    const child = await (await import('open')).default(address, name ? { app: { name } } : {})
    child.once('error', hint).once('exit', (code) => code && hint())
  } catch {
    hint()
  }
}
