import { queryFor } from '../model/bridge.ts'
import { grantFor } from '../server/grants.ts'
import { ForeignStet } from '../server/link.ts'
import { createLink, openBrowser, parseServing } from './local.ts'
import { onStop, printable } from './terminal.ts'

/** `stet [FILE.md or DIR]`. With a path it runs for as long as that is served, whichever process holds the port. */
export async function run(args: string[]): Promise<void> {
  const { named, port, mayOpen } = parseServing(args)
  const grant = named === undefined ? undefined : await grantFor(named)
  const link = createLink(port, grant ? [grant] : [])
  let address = `${link.origin}/`
  try {
    await link.join()
    address = link.address(grant && queryFor(grant.kind, grant.path))
  } catch (error) {
    if (grant || !(error instanceof ForeignStet)) throw error
  }

  const stays = grant !== undefined || link.isServing
  if (stays) onStop(() => link.close())
  else await link.close()
  const lines = grant
    ? [`Stet is serving ${printable(grant.path)} at`, address]
    : [`Stet is ${stays ? '' : 'already '}running at ${link.origin}`]
  if (!grant && address.includes('#')) lines.push(`To let stet mcp reach a browser, open this once: ${address}`)
  if (stays) lines.push('Press Ctrl+C to stop.')
  console.log(lines.join('\n'))
  if (mayOpen) await openBrowser(address)
}
