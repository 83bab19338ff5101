import { expect } from 'chai'
import { html, render } from 'lit'
import { confirmDialog, openDialog } from '../../components/ui/dialog.ts'
import { openMenu } from '../../components/ui/menu.ts'
import { openPopover } from '../../components/ui/popover.ts'

let home, anchor

const press = (key) =>
  document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }))
const focused = () => document.activeElement.textContent.trim()
const menus = () => home.querySelectorAll('[role="menu"]')
const frame = () => new Promise((resolve) => setTimeout(resolve))

beforeEach(() => {
  // The tag alone makes it the home of popovers and dialogs.
  home = document.body.appendChild(document.createElement('stet-app'))
  render(html`<button>Open</button><input />`, home)
  anchor = home.querySelector('button')
  anchor.focus()
})

afterEach(() => home.remove())

describe('a menu', () => {
  let ran
  const item = (label, rest = {}) => ({ label, run: () => ran.push([label, focused()]), ...rest })
  const show = () => {
    ran = []
    const more = { label: 'More', items: [item('Deep', { checked: true })] }
    const items = ['separator', item('Cut'), item('Off', { disabled: true }), false, item('Paste'), 'separator']
    return openMenu({ anchor, label: 'Edit', items: [...items, 'separator', more, 'separator'] })
  }

  it('moves by arrows, Home, End and first letter, past what is disabled', () => {
    show()
    const stops = ['ArrowDown', 'End', 'ArrowDown', 'ArrowUp', 'p', 'Home'].map((key) => (press(key), focused()))
    expect(stops).to.eql(['Paste', 'More', 'Cut', 'More', 'Paste', 'Cut'])
  })

  it('draws a separator only between items', () => {
    expect([...show().element.children].map(({ localName }) => localName).join()).to.equal(
      'button,button,button,hr,button',
    )
  })

  it('runs an item once it has closed and the focus is back', () => {
    show()
    document.activeElement.click()
    expect(ran).to.eql([['Cut', 'Open']])
    expect(menus()).to.have.length(0)
    expect(anchor.ariaExpanded).to.equal('false')
  })

  it('enters and leaves a submenu by arrows, and closes both on a choice', () => {
    show()
    press('End')
    press('ArrowRight')
    expect([focused(), document.activeElement.ariaChecked, menus().length]).to.eql(['Deep', 'true', 2])
    press('ArrowLeft')
    expect([focused(), menus().length]).to.eql(['More', 1])
    press('ArrowRight')
    document.activeElement.click()
    expect([ran, menus().length]).to.eql([[['Deep', 'Open']], 0])
  })
})

describe('a popover', () => {
  const content = html`<button>First</button><button autofocus>Second</button>`

  it('takes the focus, and gives it back on Escape', () => {
    let closed = 0
    const { element } = openPopover({ anchor, label: 'Panel', content, onClose: () => closed++ })
    expect(focused()).to.equal('Second')
    press('Escape')
    expect([focused(), element.isConnected, closed]).to.eql(['Open', false, 1])
  })

  it('closes when its button is clicked again', () => {
    anchor.onclick = () => openPopover({ anchor, label: 'Panel', content })
    anchor.click()
    expect(home.querySelectorAll(':popover-open')).to.have.length(1)
    anchor.click()
    expect(home.querySelectorAll('[popover]')).to.have.length(0)
  })

  it('leaves the focus alone when passive, and stays inside the window', async () => {
    const corner = () => ({ left: innerWidth, right: innerWidth, top: innerHeight - 20, bottom: innerHeight })
    const { element } = openPopover({ anchor: corner, owner: anchor, label: 'Panel', content: 'Words', passive: true })
    await frame()
    const { right, bottom, left } = element.getBoundingClientRect()
    expect(focused()).to.equal('Open')
    expect(right).to.be.at.most(innerWidth)
    expect(bottom).to.be.at.most(innerHeight - 20)
    expect(left).to.be.above(innerWidth / 2)
  })
})

describe('a dialog', () => {
  it('is modal, focuses its content, and returns the focus', () => {
    const { element, close } = openDialog({ owner: anchor, title: 'Name', content: html`<input />` })
    expect([element.matches(':modal'), document.activeElement.parentNode.className]).to.eql([true, 'stet-dialog-body'])
    close()
    expect([focused(), element.isConnected]).to.eql(['Open', false])
  })

  it('confirms only by its action, and starts on Cancel', async () => {
    const ask = () => confirmDialog({ owner: anchor, title: 'Sure?', text: 'It goes.', action: 'Delete' })
    const declined = ask()
    expect(focused()).to.equal('Cancel')
    document.activeElement.click()
    const confirmed = ask()
    home.querySelector('.stet-danger').click()
    expect([await declined, await confirmed]).to.eql([false, true])
  })
})
