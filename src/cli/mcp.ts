import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { version } from '../../package.json'
import { queryFor } from '../model/bridge.ts'
import { causeOf } from '../server/disk.ts'
import { grantFor } from '../server/grants.ts'
import { Desk } from '../server/mcp/desk.ts'
import { createMcpServer } from '../server/mcp/server.ts'
import { createLink, markdownReader, openBrowser, parseServing } from './local.ts'
import { onStop, warn } from './terminal.ts'

/** `stet mcp [FILE.md]`. Standard output belongs to the protocol. It ends when the client closes standard input. */
export async function run(args: string[]): Promise<void> {
  const { named, port, mayOpen } = parseServing(args)
  const grant = named === undefined ? undefined : await grantFor(named)
  const folder = grant?.kind === 'folder' ? grant : await grantFor('.')
  const file = grant?.kind === 'file' ? grant : undefined
  const grants = file ? [folder, file] : [folder]
  const link = createLink(port, grants)
  const show = (query: string): void => {
    console.error(`Stet is at ${link.address(query)}`)
  }
  // A port that is taken is reported by each call too, where the user is more likely to see it.
  await link.join().then(
    () => show(file ? queryFor('file', file.path) : ''),
    (error) => warn(`${causeOf(error)}.`),
  )

  const desk = new Desk(link, grants, {
    show,
    open: mayOpen ? (query) => void openBrowser(link.address(query)) : undefined,
  })
  if (file) await desk.choose(file.path)
  const server = createMcpServer({ desk, folder, markdown: markdownReader }, version)
  const stop = (): Promise<unknown> => Promise.all([server.close(), link.close()])
  onStop(stop)
  process.stdin.once('end', stop)
  process.stdout.on('error', stop)
  await server.connect(new StdioServerTransport())
}
