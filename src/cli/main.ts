import { version } from '../../package.json'
import { causeOf } from '../server/disk.ts'
import { UsageError } from './arguments.ts'
import { HELP } from './help.ts'
import { warn } from './terminal.ts'

const COMMANDS = {
  serve: () => import('./serve.ts'),
  export: () => import('./export.ts'),
  mcp: () => import('./mcp.ts'),
  relay: () => import('./relay.ts'),
}

/** Runs the `stet` command, and sets the exit code. A server keeps running after this resolves. */
export async function main(args: string[]): Promise<void> {
  const name = (['export', 'mcp', 'relay'] as const).find((known) => known === args[0])
  const has = (...flags: string[]): boolean => flags.some((flag) => args.includes(flag))
  if (has('--help', '-h') || args[0] === 'help') return console.log(HELP[name ?? 'serve'])
  if (has('--version', '-v')) return console.log(version)
  try {
    const { run } = await COMMANDS[name ?? 'serve']()
    await run(name ? args.slice(1) : args)
  } catch (error) {
    const isUsage = error instanceof UsageError
    warn(`${causeOf(error)}.${isUsage ? ` See stet ${name ? `${name} ` : ''}--help.` : ''}`)
    process.exitCode = isUsage ? 2 : 1
  }
}
