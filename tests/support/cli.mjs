/** Runs the real `stet` command, in a folder of its own, with its own secret and port. It never opens a browser. */
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'

/** The smallest PNG. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
)

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

function addressIn(stream) {
  let printed = ''
  return new Promise((resolve, reject) => {
    stream.on('data', (chunk) => {
      const address = /http:\S+#key=\w+(?=\n)/.exec((printed += chunk))
      if (address) resolve(address[0])
    })
    stream.on('end', () => reject(new Error(`stet printed no address: ${printed}`)))
  })
}

export class Sandbox {
  root = realpathSync(mkdtempSync(path.join(tmpdir(), 'stet-')))
  /** The working directory. Its parent stands for all that is outside it. */
  folder = path.join(this.root, 'work')
  env = { ...process.env, STET_STATE_DIR: path.join(this.root, 'state') }
  port = 0
  /** A program that stands in for the browser. Without one, `--no-open` is passed. */
  browser
  #stops = []

  /** `dist` is the folder of a build. */
  constructor(dist = process.env.STET_DIST ?? 'dist') {
    const cli = pathToFileURL(path.resolve(dist, 'node/cli.js'))
    this.bin = path.join(this.root, 'stet.mjs')
    writeFileSync(this.bin, `import { main } from ${JSON.stringify(cli)}\nawait main(process.argv.slice(2))\n`)
    mkdirSync(this.folder)
  }

  path(name) {
    return path.join(this.folder, name)
  }

  write(name, content) {
    mkdirSync(path.dirname(this.path(name)), { recursive: true })
    writeFileSync(this.path(name), content)
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8')
  }

  /** Runs a command to its end. */
  async run(...args) {
    const child = this.#spawn(args)
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
    return { code, stdout, stderr }
  }

  /** Starts a server. All the servers of one sandbox share a port. */
  async serve(...args) {
    const child = this.#spawn([...args, '--no-open', '--port', String(this.port)])
    const exited = once(child, 'exit')
    const stop = () => (child.kill(), exited)
    this.#stops.push(stop)
    return { address: this.#learnPort(await addressIn(child.stdout)), stop }
  }

  /** Connects the SDK's own client to a new `stet mcp`. */
  async mcp(name, ...args) {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [this.bin, 'mcp', ...args, ...(this.browser ? [] : ['--no-open']), '--port', String(this.port)],
      cwd: this.folder,
      env: { ...this.env, BROWSER: this.browser ?? 'none' },
      stderr: 'pipe',
    })
    const client = new Client({ name, version: '1' })
    this.#stops.push(() => client.close())
    const [address] = await Promise.all([addressIn(transport.stderr), client.connect(transport)])
    const call = async (tool, input = {}) => {
      const { content, isError = false } = await client.callTool({ name: tool, arguments: input })
      return { text: content[0].text, isError }
    }
    return { address: this.#learnPort(address), client, call }
  }

  async close() {
    await Promise.all(this.#stops.map((stop) => stop()))
    rmSync(this.root, { recursive: true, force: true })
  }

  #spawn(args) {
    return spawn(process.execPath, [this.bin, ...args], { cwd: this.folder, env: this.env })
  }

  #learnPort(address) {
    this.port = Number(new URL(address).port)
    return address
  }
}
