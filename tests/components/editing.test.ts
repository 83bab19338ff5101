import { expect } from 'chai'
import '../../components/editor/stet-editor.ts'

let count = 0

async function editorWith(markdown, selected) {
  const editor = document.createElement('stet-editor')
  editor.setAttribute('doc', `editing-${Date.now()}-${count++}`)
  document.body.append(editor)
  await editor.setMarkdown(markdown)
  await editor.selectText(selected)
  return editor
}

async function until(look) {
  for (;;) {
    const found = look()
    if (found) return found
    await new Promise((resolve) => setTimeout(resolve, 10))
  }
}

const named = (editor, name) => until(() => editor.querySelector(`[aria-label="${name}"]`))
const press = (target, key) =>
  target.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }))
const rowsOf = (editor) => [...editor.querySelectorAll('[role="option"] bdi')].map((row) => row.textContent)

async function type(field, value) {
  field.value = value
  field.dispatchEvent(new InputEvent('input', { bubbles: true }))
  await field.closest('stet-picker, stet-find-bar').updateComplete
}

afterEach(() => document.querySelectorAll('stet-editor').forEach((element) => element.remove()))

describe('<stet-editing>', () => {
  it('takes its commands and controls away with it', async () => {
    const editor = await editorWith('tide', 'tide')
    editor.session.commands.run('find')
    await named(editor, 'Find')
    editor.querySelector('stet-editing').remove()
    expect(editor.session.commands.run('find')).to.equal(false)
    expect(editor.querySelectorAll('stet-find-bar, stet-block-tools, [role="toolbar"]').length).to.equal(0)
  })
})

describe('<stet-find-bar>', () => {
  it('starts with the selected words, and counts on as the text changes', async () => {
    const editor = await editorWith('tide and tide', 'tide')
    editor.session.commands.run('find')
    expect((await named(editor, 'Find')).value).to.equal('tide')
    await editor.setMarkdown('tide, tide, Tide')
    await until(() => editor.querySelector('.stet-find-count').textContent.trim() === '3 matches')
    expect(editor.querySelectorAll('.stet-match').length).to.equal(3)
  })

  it('replaces one match at a time, never its own replacement', async () => {
    const editor = await editorWith('a b a b a\n', 'a')
    editor.session.commands.run('replace')
    const field = await named(editor, 'Replace with')
    await type(field, 'aa')
    press(field, 'Enter')
    press(field, 'Enter')
    expect(await editor.getMarkdown()).to.equal('aa b aa b a\n')
  })
})

describe('the palette', () => {
  it('offers a table’s commands only in a table, and runs one that a host added', async () => {
    const editor = await editorWith('words', 'words')
    let runs = 0
    editor.session.commands.add({ id: 'publish', title: 'Publish <b>now</b>', run: () => runs++ })
    editor.session.commands.run('palette')
    const field = await named(editor, 'Command')
    await type(field, 'delete')
    expect(rowsOf(editor)).to.eql(['Delete block'])
    await type(field, 'pub')
    expect(rowsOf(editor)).to.eql(['Publish <b>now</b>'])
    press(field, 'Enter')
    expect([runs, editor.querySelector('dialog')]).to.eql([1, null])
  })
})

describe('the shortcut sheet', () => {
  it('lists every command that has keys, and no key has two commands', async () => {
    const editor = await editorWith('words', 'words')
    editor.session.commands.run('shortcuts')
    const sheet = await named(editor, 'Keyboard shortcuts')
    const bound = editor.session.commands.$all.get().filter(({ keys }) => keys)
    const listed = [...sheet.querySelectorAll('dt')].map((term) => term.textContent)
    expect(listed).to.include.members(bound.map(({ title }) => title.replace('…', '')))
    const keys = bound.flatMap((command) => command.keys)
    expect(keys).to.eql([...new Set(keys)])
  })
})

describe('<stet-outline>', () => {
  it('follows the headings, and puts the caret at the one that is picked', async () => {
    const editor = await editorWith('words', 'words')
    editor.session.commands.run('outline')
    const outline = await named(editor, 'Outline')
    expect(outline.textContent).to.contain('Headings show here')
    await editor.setMarkdown('# One\n\n## Two\n')
    ;(await until(() => outline.querySelectorAll('[role="option"]')[1])).click()
    expect(editor.session.doc.text(editor.session.$selection.get().head.block)).to.equal('Two')
  })
})
