import { expect } from 'chai'
import '../../components/agent/index.ts'
import { showAgentPrompts } from '../../components/agent/prompts.ts'
import { agentsOf } from '../../src/app/agents.ts'
import { reviewOf } from '../../src/app/review.ts'
import { Session } from '../../src/app/session.ts'
import { fill } from '../support/documents.ts'

let session, host, panel

const invoke = (name, input) => agentsOf(session).registry.invoke(name, input, { via: 'mcp', agentName: 'Bo' })
const inside = (element, selector) => [...(element?.shadowRoot?.querySelectorAll(selector) ?? [])]
const part = (name, selector) => inside(inside(panel, `stet-agent-${name}`)[0], selector)
const wordsOf = (elements) => elements.map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim()).join('\n')

/** Waits until `read` gives something, and returns that. */
async function until(read) {
  while (!read()) await new Promise(requestAnimationFrame)
  return read()
}

async function runByHand(tool, input) {
  const select = await until(() => part('console', 'select')[0])
  select.value = tool
  select.dispatchEvent(new Event('change'))
  await select.getRootNode().host.updateComplete
  const [box] = part('console', 'textarea')
  box.value = input(box.value)
  part('console', 'button')[0].click()
  return (await until(() => part('console', 'pre')[0])).textContent
}

beforeEach(async () => {
  session = await Session.open(crypto.randomUUID(), { access: 'suggest' })
  fill(session.doc, 'We ship on Friday.')
  host = document.body.appendChild(document.createElement('div'))
  panel = host.appendChild(Object.assign(document.createElement('stet-agent-panel'), { session }))
  await panel.updateComplete
})

afterEach(async () => {
  host.remove()
  await session.close()
})

describe('the agent panel', () => {
  const shownTab = () => wordsOf(inside(panel, '[aria-selected="true"]'))

  it('says how to connect until there is a call, and then lists it with its arguments, duration and result', async () => {
    expect(shownTab()).to.equal('Connect')
    await invoke('search_document', { query: 'friday' })
    await until(() => /\d m?s/.test(wordsOf(part('activity', 'summary'))))
    expect(shownTab()).to.equal('Activity')
    expect(wordsOf(part('activity', 'summary'))).to.match(/search_document.*Bo agent · stet mcp/)
    part('activity', 'summary')[0].click()
    await until(() => part('activity', 'pre').length === 2)
    expect(wordsOf(part('activity', 'pre'))).to.match(/^{"query":"friday"}\n.*We ship on Friday\./)
  })

  it('shows markup from an agent as text', async () => {
    await invoke('add_comment', { blockId: '<img src=x>', text: 'x', agentName: '<img src=y>' })
    await until(() => wordsOf(part('activity', 'summary')).includes('Refused'))
    expect(wordsOf(part('activity', 'summary'))).to.include('<img src=y> agent')
    expect(part('activity', 'img')).to.have.length(0)
  })

  it('moves between its tabs by arrow key', async () => {
    inside(panel, '[role="tablist"]')[0].dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }))
    await panel.updateComplete
    expect([shownTab(), panel.shadowRoot.activeElement.id]).to.deep.equal(['Activity', 'Activity'])
  })

  it('shows that an agent is listening, until access is turned off', async () => {
    const since = /revision: (\S+)/.exec((await invoke('get_selection')).content[0].text)[1]
    const answer = invoke('get_changes', { since, waitMs: 20_000 })
    await until(() => wordsOf(inside(panel, '.presence')) === 'An agent is listening')
    session.$access.set('off')
    expect((await answer).isError).to.equal(true)
    await until(() => wordsOf(inside(panel, '.presence')) === 'No agent is listening')
  })
})

describe('the console', () => {
  it("runs a tool on the writer's block", async () => {
    await runByHand('add_comment', (example) => example.replace('"text": ""', '"text": "By hand"'))
    const [{ remarks, point }] = reviewOf(session).comments.all()
    expect([remarks[0].text, remarks[0].author.source, point.block]).to.deep.equal([
      'By hand',
      'agent',
      session.doc.idAt(0),
    ])
  })

  it('says when the arguments are not JSON', async () => {
    expect(await runByHand('get_selection', () => '{oops')).to.include('not JSON')
  })

  it('lists only the tools in scope', async () => {
    await until(() => part('console', 'option').length === 15)
    session.$access.set('read')
    await until(() => part('console', 'option').length === 8)
    expect(wordsOf(part('console', 'option'))).not.to.include('add_comment')
  })
})

describe('the card for an export', () => {
  it('takes no focus, and goes when the writer declines', async () => {
    showAgentPrompts(session, host)
    const field = host.appendChild(document.createElement('input'))
    field.focus()
    await invoke('request_export', { format: 'docx' })
    const card = await until(() => inside(host.querySelector('stet-agent-prompts'), '[role="group"]')[0])
    expect(wordsOf([card])).to.include('Bo agent offers this document as a Word file')
    expect(document.activeElement).to.equal(field)
    card.querySelector('.stet-quiet').click()
    await until(() => !card.isConnected)
    expect(agentsOf(session).$exportRequests.get()).to.have.length(0)
  })
})
