import { execFileSync } from 'node:child_process'
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { version } from '../../package.json'
import { TOOL_DEFINITIONS } from '../../src/agent/tools/index.ts'
import { Sandbox } from '../support/cli.mjs'

const dist = mkdtempSync(path.join(tmpdir(), 'stet-build-'))
let stet

beforeAll(() => {
  execFileSync(process.execPath, ['scripts/build.mjs', 'node', '--out', dist], { stdio: 'pipe' })
  writeFileSync(path.join(dist, 'package.json'), '{ "type": "module" }')
})
afterAll(() => rmSync(dist, { recursive: true }))
beforeEach(() => {
  stet = new Sandbox(dist)
  stet.write('plan.md', '# Plan\n\nWe ship on **Friday**.\n')
})
afterEach(() => stet.close())

describe('stet', () => {
  it('shows its version, and help for each command', async () => {
    expect(await stet.run('--version')).toMatchObject({ code: 0, stdout: `${version}\n` })
    expect((await stet.run('--help')).stdout).toContain('stet mcp')
    expect((await stet.run('export', '--help')).stdout).toContain('--review-copy')
  })

  it.each([
    [['--prot', '1'], 2, "Unknown option '--prot'"],
    [['--port', 'many'], 2, '--port takes a number'],
    [['export', 'plan.md'], 2, '-o'],
    [['exprot', '--port', '0', '--no-open'], 1, 'There is no folder exprot'],
    [['export', 'absent.md', '-o', 'a.html'], 1, 'Cannot read absent.md: there is no such file'],
    [['export', 'plan.md', '-o', 'a.rtf'], 1, 'cannot write “a.rtf”'],
    [['export', 'plan.md', '-o', 'absent/a.html'], 1, 'Cannot write absent/a.html'],
    [['export', 'plan.md', '-o', './plan.md'], 1, 'is the input'],
  ])('given %j says why it fails, and writes nothing', async (args, code, message) => {
    expect(await stet.run(...args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) })
    expect(readdirSync(stet.folder)).toEqual(['plan.md'])
  })

  it('points to the Stet that already holds the port', async () => {
    await stet.serve()
    const { code, stdout } = await stet.run('--no-open', '--port', String(stet.port))
    expect(code).toBe(0)
    expect(stdout).toContain(`already running at http://127.0.0.1:${stet.port}\n`)
  })
})

describe('stet export', () => {
  it('carries a document through every format that it can read', async () => {
    const chain = ['plan.md', 'a.DOCX', 'b.stet', 'c.html', 'd.md']
    for (const [at, output] of chain.slice(1).entries()) {
      expect(await stet.run('export', chain[at], '-o', output)).toEqual({ code: 0, stdout: '', stderr: '' })
    }
    expect(stet.read('d.md')).toBe(stet.read('plan.md'))
  })

  it('leaves an earlier output as it is when the input is damaged', async () => {
    stet.write('bad.docx', 'Not a Word file')
    const before = stet.read('plan.md')
    expect((await stet.run('export', 'bad.docx', '-o', 'plan.md')).code).toBe(1)
    expect(stet.read('plan.md')).toBe(before)
  })
})

describe('stet mcp, with no tab', () => {
  it('has a fixed list of tools, prompts, and instructions to propose', async () => {
    const { client } = await stet.mcp('test')
    const names = (await client.listTools()).tools.map(({ name }) => name)
    expect(names).toEqual(['list_documents', 'open_document', ...TOOL_DEFINITIONS.map(({ name }) => name)])
    expect(client.getInstructions()).toContain('Do not write the file yourself')
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['review', 'answer_comments'])
    const { messages } = await client.getPrompt({ name: 'review', arguments: { path: 'plan.md' } })
    expect(messages[0].content.text).toContain('open_document with the path "plan.md"')
  })

  it.skipIf(process.platform !== 'linux')('opens a browser once, and only when a call needs one (Linux)', async () => {
    stet.write('../opened', '')
    stet.write('../browser', '#!/bin/sh\necho "$1" >> "$(dirname "$0")/opened"\n')
    chmodSync((stet.browser = stet.path('../browser')), 0o700)
    const { call, address } = await stet.mcp('test')
    await call('list_documents')
    expect(stet.read('../opened')).toBe('')
    void Promise.allSettled([call('open_document', { path: 'plan.md' }), call('open_document', { path: 'plan.md' })])
    const opened = `${address.replace('#', `?file=${stet.path('plan.md')}#`)}\n`
    await expect.poll(() => stet.read('../opened'), { timeout: 30_000 }).toBe(opened)
  })

  it('lists the files under its folder, refuses others, and says how to get a tab', async () => {
    stet.write('../private.md', 'Private')
    stet.write('docs/two\nlines.md', '')
    const { call, address } = await stet.mcp('test')
    expect((await call('list_documents')).text.split('\n').slice(2)).toEqual(['  "plan.md"', '  "docs/two\\nlines.md"'])
    for (const [input, message] of [
      [{ path: '../private.md' }, 'outside the working directory'],
      [{ path: 'notes.txt' }, 'not a Markdown file'],
      [{ file: 'plan.md' }, 'file'],
    ]) {
      expect(await call('open_document', input)).toEqual({ isError: true, text: expect.stringContaining(message) })
    }
    const { isError, text } = await call('get_document_state')
    expect({ isError, text }).toEqual({ isError: true, text: expect.stringContaining('No browser tab') })
    expect(text).not.toContain(new URL(address).hash)
  })
})
