import { expect } from 'chai'
import '../../components/editor/stet-editor.ts'

let count = 0

async function editor(id = `element-${Date.now()}-${count++}`) {
  const element = document.createElement('stet-editor')
  element.setAttribute('doc', id)
  document.body.append(element)
  await element.ready
  return element
}

const next = (element, type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }))
const failureOf = (promise) =>
  promise.then(
    () => 'no failure',
    (error) => error.message,
  )

afterEach(() => document.querySelectorAll('stet-editor').forEach((element) => element.remove()))

describe('<stet-editor>', () => {
  it('draws each block as an element in the light DOM, with its form', async () => {
    const element = await editor()
    await element.setMarkdown('## Plan\n\n3. one\n4. two\n\n> [!TIP]\n> Look.\n')
    const text = element.querySelector('[contenteditable="true"]')
    expect(text.querySelector('stet-block > h2').textContent).to.equal('Plan')
    expect([...text.querySelectorAll('.stet-marker')].map(({ dataset }) => dataset.marker)).to.eql(['3.', '4.'])
    expect(text.querySelector('.stet-rail').dataset.callout).to.equal('tip')
  })

  it('gives an imported file back byte for byte, also from a second element', async () => {
    const file = '\uFEFFTitle\r\n=====\r\n\r\n* a\r\n* b'
    const first = await editor()
    await first.importFile(new File([file], 'NOTES.MD'))
    await first.saved()
    expect(await (await editor(first.doc)).getMarkdown()).to.equal(file)
  })

  it('undoes setMarkdown in one step, back to the bytes before', async () => {
    const element = await editor()
    await element.setMarkdown('* one\n')
    await element.setMarkdown('# Two\n\nThree\n')
    element.session.commands.run('undo')
    expect(await element.getMarkdown()).to.equal('* one\n')
  })

  it('rejects a bad file with the cause and changes nothing', async () => {
    const element = await editor()
    await element.setMarkdown('Keep me\n')
    expect(await failureOf(element.importFile(new File([new Uint8Array([0xff, 0xfe, 0xfd])], 'a.md')))).to.contain(
      'UTF-8',
    )
    expect(await element.getMarkdown()).to.equal('Keep me\n')
  })

  it('selects the first match, or says that there is none', async () => {
    const element = await editor()
    await element.setMarkdown('One **two** three\n')
    expect(await element.selectText('two th')).to.equal(true)
    expect(getSelection().toString()).to.equal('two th')
    expect(await element.selectText('four')).to.equal(false)
  })

  it('tells of changes from another element on the same document', async () => {
    const first = await editor()
    const second = await editor(first.doc)
    const changed = next(second, 'stet-change')
    await first.setMarkdown('Hello\n')
    expect((await changed).detail.origin).to.equal('remote')
    expect(second.querySelector('stet-block').textContent).to.equal('Hello')
  })

  it('opens another document when its id changes, and refuses an invalid one', async () => {
    const element = await editor()
    const { doc } = element
    await element.setMarkdown('First\n')
    await element.saved()
    element.doc = `${doc}-other`
    expect(await element.getMarkdown()).to.equal('')
    element.doc = 'no/slashes'
    expect(await failureOf(element.ready)).to.contain('not a document id')
    element.doc = doc
    expect(await element.getMarkdown()).to.equal('First\n')
  })

  it('gives agents no access unless its attribute does', async () => {
    const element = await editor()
    expect(element.session.$access.get()).to.equal('off')
    element.setAttribute('agent-access', 'comment')
    await element.updateComplete
    expect(element.session.$access.get()).to.equal('comment')
  })
})
