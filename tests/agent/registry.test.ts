import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { MOST_ACTIVITY } from '../../src/agent/activity.ts'
import { TOOL_DEFINITIONS } from '../../src/agent/tools/index.ts'
import { WebMcp } from '../../src/agent/webmcp.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { desk } from './desk.ts'

const namesOf = (tools) => tools.map(({ name }) => name)

describe('the definitions', () => {
  const descriptionsIn = ({ description = '', properties = {}, items }) => [
    description,
    ...[...Object.values(properties), ...(items ? [items] : [])].flatMap(descriptionsIn),
  ]

  it.each(TOOL_DEFINITIONS)("keep $name within Chrome's guidance", ({ name, description, inputSchema }) => {
    expect(name.length).toBeLessThanOrEqual(28)
    expect(description.length).toBeLessThanOrEqual(470)
    for (const text of descriptionsIn(inputSchema)) expect(text.length).toBeLessThanOrEqual(150)
  })
})

describe('bad input', () => {
  it.each([
    ['get_selection', { verbose: true }, 'Unknown parameter "verbose"'],
    ['add_comment', { block_id: 'b1', text: 'x' }, '"block_id". This tool takes blockId, text, quote?'],
    ['add_comment', { text: 'x' }, 'Missing parameter blockId'],
    ['add_comment', { blockId: 7, text: 'x' }, 'blockId must be a string, but is 7'],
    ['get_changes', { since: 'x', waitMs: 20_001 }, 'waitMs must be a whole number from 0 to 20000'],
    ['request_export', { format: 'rtf' }, 'one of pdf, md, html, docx, stet'],
    ['propose_edits', { edits: [] }, 'edits must be an array of 1 to'],
    ['propose_edits', { edits: [{ op: 'delete', offset: 3 }] }, '"offset". edits[0] takes op'],
    ['get_document_state', 'all', 'The input must be an object'],
    ['get_document_state', { cursor: 'more' }, 'no cursor'],
    ['insert_block', { text: ' \n' }, 'empty'],
    ['insert_block', { text: 'x'.repeat(LIMITS.toolInputCharacters) }, 'the limit is 200,000'],
    ['accept_suggestion', {}, 'There is no tool "accept_suggestion"'],
  ])('to %s is refused with the way to succeed (%#)', async (name, input, advice) => {
    const text = await desk('One').refused(name, input)
    expect(text).toContain(advice)
    expect(text).toMatch(/^revision: \w+-\w+$/m)
  })

  it('does not include null for a parameter that is left out', async () => {
    expect(await desk('One').call('get_document_state', { cursor: null, maxChars: null })).toContain('One')
  })

  it('includes a change past the limit of pending ones', async () => {
    const { propose, refused, doc, review } = desk(
      Array.from({ length: LIMITS.pendingChanges }, (_, n) => `p${n}`).join('\n\n'),
    )
    for (let from = 0; from < doc.count; from += 1000)
      await propose(...doc.ids(from, from + 1000).map((blockId) => ({ op: 'delete', blockId })))
    expect(await refused('insert_block', { text: 'One more' })).toContain('the limit is 5,000')
    expect(review.$counts.get().pending).toBe(LIMITS.pendingChanges)
  })
})

describe('agent access', () => {
  it.each([
    ['off', 0],
    ['read', 8],
    ['comment', 11],
    ['suggest', 15],
  ])('at %s offers %i tools and refuses the others', async (access, count) => {
    const { registry, refused } = desk('Secret', { access })
    const offered = namesOf(registry.$offered.get())
    expect(offered).toHaveLength(count)
    for (const name of namesOf(TOOL_DEFINITIONS).filter((other) => !offered.includes(other))) {
      expect(await refused(name, {})).toMatch(/^Agent access is \w+, and \w+ needs \w+\. .*\nrevision: \S+$/)
    }
  })

  it('when lowered answers open waits first, and then withdraws the tools', async () => {
    const { registry, invoke, propose, id, revision } = desk('One')
    const suggestionId = await propose({ op: 'delete', blockId: id('One') })
    const answers = [
      invoke('wait_for_review', { suggestionId, waitMs: 20_000 }),
      invoke('get_changes', { since: await revision(), waitMs: 20_000 }),
    ]
    await vi.waitUntil(() => registry.$waiting.get().length === 2)
    const lowered = registry.setAccess('read')
    expect(namesOf(registry.$offered.get())).toContain('wait_for_review')
    expect((await invoke('insert_block', { text: 'Late' })).isError).toBe(true)
    const [review, changes] = await Promise.all(answers)
    expect(review).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('Agent access is Read') }],
    })
    expect(changes.content[0].text).toContain('lowered Agent access to Read')
    await lowered
    expect(namesOf(registry.$offered.get())).not.toContain('wait_for_review')
  })

  it('when turned off gives a call in flight nothing more of the document', async () => {
    const { registry, refused, revision, waiting, type } = desk('One')
    const answer = refused('get_changes', { since: await revision(), waitMs: 20_000 })
    await waiting()
    type('One', 'Secret')
    await registry.setAccess('off')
    expect(await answer).not.toContain('Secret')
  })
})

describe('a call', () => {
  it('stops waiting when its client cancels', async () => {
    const { registry, invoke, revision, waiting } = desk('One')
    const cancel = new AbortController()
    const answer = invoke('get_changes', { since: await revision(), waitMs: 20_000 }, { signal: cancel.signal })
    await waiting()
    cancel.abort()
    expect((await answer).content[0].text).toContain('cancelled')
    await vi.waitUntil(() => registry.$waiting.get().length === 0)
  })

  it('is logged with its arguments and result, among a bounded number', async () => {
    const { registry, invoke } = desk('One')
    for (let n = 0; n <= MOST_ACTIVITY; n++)
      await invoke('search_document', { query: `q${n}` }, { agentName: 'Client' })
    expect(registry.$activity.get()).toHaveLength(MOST_ACTIVITY)
    expect(registry.$activity.get()[0]).toMatchObject({
      tool: 'search_document',
      input: `{"query":"q${MOST_ACTIVITY}"}`,
      agentName: 'Client',
      outcome: { isError: false, text: expect.stringContaining('No matches') },
    })
  })
})

describe('WebMCP', () => {
  /** A page whose `registerTool` throws at once for a name that is taken, as Chrome 149's does. */
  function page(host = 'document') {
    const tools = new Map()
    const registerTool = (tool, { signal }) => {
      if (tools.has(tool.name)) throw new Error('Duplicate tool name')
      tools.set(tool.name, tool)
      signal.addEventListener('abort', () => tools.delete(tool.name))
    }
    vi.stubGlobal(host, { modelContext: { registerTool } })
    onTestFinished(() => void vi.unstubAllGlobals())
    return tools
  }

  async function editor(markdown, access) {
    const { registry } = desk(markdown, { access })
    const webmcp = new WebMcp(registry)
    await webmcp.connect()
    const close = () => Promise.all([registry.close(), webmcp.close()])
    onTestFinished(close)
    return { registry, webmcp, close }
  }

  const read = async (tools, name) => (await tools.get(name).execute({})).content[0].text

  it.each(['document', 'navigator'])('on %s lists what the access level offers', async (host) => {
    const tools = page(host)
    const { registry, webmcp, close } = await editor('One')
    expect([tools.size, webmcp.$status.get()]).toEqual([15, 'ready'])
    for (const access of ['off', 'suggest', 'read']) void registry.setAccess(access)
    await vi.waitUntil(() => tools.size === 8)
    await close()
    await vi.waitUntil(() => tools.size === 0)
  })

  it("gives a second editor its own names, and the first's once that has closed", async () => {
    const tools = page()
    await editor('Silent', 'off')
    const first = await editor('First')
    await editor('Second')
    expect(await read(tools, 'get_document_state')).toContain('First')
    expect(await read(tools, 'get_document_state_2')).toContain('Second')
    await first.close()
    await vi.waitUntil(() => tools.size === 15 && tools.has('reveal'))
    expect(await read(tools, 'get_document_state')).toContain('Second')
  })

  it('registers the other tools when the page has taken a name', async () => {
    const tools = page()
    tools.set('reveal', {})
    const { webmcp } = await editor('One')
    expect([tools.size, webmcp.$status.get()]).toEqual([15, 'failed'])
  })

  it('finds an API that appears after the page has loaded', async () => {
    vi.stubGlobal('document', {})
    const { webmcp } = await editor('One')
    expect(webmcp.$status.get()).toBe('absent')
    const tools = page()
    await vi.waitUntil(() => tools.size === 15, { timeout: 20_000 })
  })
})
