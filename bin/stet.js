#!/usr/bin/env node
import { existsSync } from 'node:fs'

const built = new URL('../dist/node/cli.js', import.meta.url)

if (existsSync(built)) {
  const { main } = await import(built.href)
  await main(process.argv.slice(2))
} else {
  console.error('stet: Stet is not built yet. Run `npm install` in its folder.')
  process.exitCode = 1
}
