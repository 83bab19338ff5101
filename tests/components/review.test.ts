import { expect } from 'chai'
import '../../components/editor/stet-editor.ts'
import { reviewOf } from '../../src/app/review.ts'
import { parseFragment } from '../../src/formats/markdown/parse.ts'
import { paragraph } from '../../src/model/block.ts'
import { find } from '../support/documents.ts'

const AGENT = { name: 'Editor', source: 'agent' }
let editor, doc, review

const all = (selector) => [...editor.querySelectorAll(selector)]
const words = (selector) => all(selector).map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim())
const named = (name) => all('button, textarea').filter((own) => (own.ariaLabel ?? own.textContent.trim()) === name)
const replace = (quote, text) => ({ op: 'replace', range: find(doc, quote), content: [paragraph(text)] })
const insert = (quote, text) => ({ op: 'insert', after: find(doc, quote).from.block, content: parseFragment(text) })
const propose = (...edits) => review.suggestions.propose(AGENT, edits).id

/** Waits until `read` gives something, and returns that. */
async function until(read) {
  while (!read()) await new Promise(requestAnimationFrame)
  return read()
}

const control = (name, tag = 'button') => until(() => named(name).find((own) => own.matches(tag)))

async function write(name, text) {
  const box = await control(name, 'textarea')
  box.value = text
  box.dispatchEvent(new Event('input'))
  await box.closest('.stet-card').updateComplete
  return box
}

beforeEach(async () => {
  editor = Object.assign(document.createElement('stet-editor'), { doc: crypto.randomUUID() })
  editor.style.width = '1200px'
  document.body.append(editor)
  await editor.setMarkdown('We ship on Friday.\n\n1. Pack\n2. Sail\n')
  await editor.selectText('ship')
  ;[doc, review] = [editor.session.doc, reviewOf(editor.session)]
})

afterEach(() => editor.remove())

describe('the margin', () => {
  it('shows cards in document order, and tells the page and screen readers', async () => {
    const heard = []
    editor.addEventListener('stet-suggestion', ({ detail }) => heard.push(detail.kind))
    propose(replace('Sail', 'Row'), replace('Friday', 'Monday'))
    await control('Accept')
    expect(words('stet-change-card ins')).to.deep.equal(['Monday', 'Row'])
    expect(words('.stet-text .stet-struck')).to.deep.equal(['Friday', 'Sail'])
    expect(heard).to.deep.equal(['proposed'])
    expect(words('stet-margin [aria-live]')).to.deep.equal(['Editor (agent) suggested 2 changes.'])
  })

  it('numbers a proposed item on from its list, and loads no proposed image', async () => {
    propose(insert('Sail', '1. ![map](https://example.com/map.png) <script>'))
    await control('Accept')
    expect(all('.stet-ghost .stet-marker').map(({ dataset }) => dataset.marker)).to.deep.equal(['3.'])
    expect(all('img[src], stet-image, script')).to.deep.equal([])
    expect(words('.stet-disclosure')).to.include.members(['Image from https://example.com/map.png', 'HTML <script>'])
  })

  it('accepts the amended text', async () => {
    propose(replace('Friday', 'Monday'))
    ;(await control('Amend')).click()
    await write('Proposed text', '**Tuesday**')
    named('Accept')[0].click()
    expect(await editor.getMarkdown()).to.contain('We ship on **Tuesday**.')
  })

  it('draws the alternative whose card was clicked', async () => {
    propose(replace('Friday', 'Monday'))
    propose(replace('Friday', 'Sunday'))
    await control('Accept')
    expect(words('.stet-inserted')).to.deep.equal(['Monday'])
    all('stet-change-card')[1].click()
    await until(() => editor.querySelector('.stet-inserted.stet-active'))
    expect(words('.stet-inserted')).to.deep.equal(['Sunday'])
  })

  it('replies to a comment, resolves it, and finds it again through the filter', async () => {
    const { id } = review.comments.add(AGENT, find(doc, 'Friday'), 'Sure?')
    ;(await control('Reply')).click()
    await write('Reply', 'Yes.')
    named('Send')[0].click()
    named('Resolve')[0].click()
    await until(() => all('stet-thread-card, .stet-commented').length === 0)
    editor.querySelector('.stet-summary').click()
    all('[role^="menuitem"]')
      .find(({ textContent }) => textContent.includes('Resolved'))
      .click()
    ;(await control('Reopen')).click()
    const { resolved, remarks } = review.comments.get(id)
    expect([resolved, remarks.map(({ text }) => text)]).to.deep.equal([undefined, ['Sure?', 'Yes.']])
  })

  it('asks the agent about the selection, and offers a prompt when none is listening', async () => {
    editor.session.$access.set('suggest')
    editor.session.commands.run('ask-agent')
    await write('Comment', `${(await control('Comment', 'textarea')).value}better verb?`)
    named('Add comment')[0].click()
    expect(review.comments.all()[0]).to.include({ asksAgent: true, quote: 'ship' })
    await until(() => editor.querySelector('stet-thread-card stet-listening button'))
    expect(words('stet-listening')).to.deep.equal(['No agent is listening. Copy a prompt'])
  })

  it('colours the words that an agent wrote', async () => {
    review.suggestions.acceptAll(propose(replace('Friday', 'Monday')), { name: 'Writer', source: 'human' })
    editor.session.commands.run('authorship')
    await until(() => editor.querySelector('.stet-legend li'))
    expect(words('.stet-text .stet-written-by-agent')).to.deep.equal(['Monday'])
  })

  it('keeps a rejected change in the timeline, from where it can be opened again', async () => {
    propose(replace('Friday', 'Monday'))
    ;(await control('Reject all')).click()
    editor.session.commands.run('timeline')
    const reconsider = await control('Reconsider')
    expect(words('.stet-timeline .stet-excerpt ins')).to.deep.equal(['Monday'])
    reconsider.click()
    expect(review.$counts.get().pending).to.equal(1)
  })
})
