import { startRelay } from '../server/relay/index.ts'
import { parse, portOf } from './arguments.ts'
import { APP_FOLDER } from './local.ts'
import { onStop, printable } from './terminal.ts'

const DEFAULT_PORT = 4848
const TEXT = { type: 'string' } as const

/** `stet relay`. */
export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { port: TEXT, host: TEXT, data: TEXT, redis: TEXT }, 0)
  const relay = await startRelay({ ...values, port: portOf(values.port) ?? DEFAULT_PORT, appDir: APP_FOLDER })
  onStop(() => relay.close())
  console.log(`The relay is running at ${relay.url}\nIt keeps its data in ${printable(relay.data)}`)
}
