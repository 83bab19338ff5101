/** A relay from source in a process of its own, so that a test can kill it. Its argument is `startRelay`'s, as JSON. */
import { runnerImport } from 'vite'

const { module } = await runnerImport('./src/server/relay/index.ts', { logLevel: 'silent' })
const { port } = await module.startRelay(JSON.parse(process.argv[2]))
process.on('disconnect', () => process.exit())
process.send(port)
