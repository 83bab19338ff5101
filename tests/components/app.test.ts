import { expect } from 'chai'
import { atom } from 'nanostores'
import '../../components/app/diff.ts'
import { showSaveStatus } from '../../components/app/save-status.ts'
import { compareBlocks } from '../../src/app/version-diff.ts'
import { paragraph } from '../../src/model/block.ts'
import { Signal } from '../../src/model/signal.ts'

const blocks = (texts) => texts.map((text, index) => ({ ...paragraph(text), id: `b${index}` }))
const numbered = (count) => Array.from({ length: count }, (_, index) => `Line ${index}`)

describe('<stet-diff>', () => {
  let diff
  const lines = () => [...diff.children].map(({ textContent }) => textContent.trim())
  async function show(before, after, whole = false) {
    diff = Object.assign(document.createElement('stet-diff'), {
      rows: compareBlocks(blocks(before), blocks(after)),
      whole,
    })
    await document.body.appendChild(diff).updateComplete
  }
  afterEach(() => diff.remove())

  it('folds what is unchanged, but for one block on each side of a change', async () => {
    await show(numbered(9), numbered(9).with(4, 'Row 4'))
    expect(lines()).to.eql(['3 unchanged blocks', 'Line 3', 'LineRow 4', 'Line 5', '3 unchanged blocks'])
  })

  it('shows markup in a version as text', async () => {
    await show([], ['<img src=x>'])
    expect([diff.querySelector('ins').textContent, diff.querySelector('img')]).to.eql(['<img src=x>', null])
  })

  it('draws a long text a page at a time', async () => {
    await show(numbered(400), numbered(400), true)
    expect(lines().slice(-2)).to.eql(['Line 299', 'Show more'])
    diff.querySelector('button').click()
    await diff.updateComplete
    expect(lines().at(-1)).to.equal('Line 399')
  })
})

describe('the save status', () => {
  it('says Saved only in a pause or once a program is told, and never hides a failure', () => {
    const [element, $status, $confirmed] = [document.createElement('span'), atom('saved'), new Signal()]
    const stop = showSaveStatus(element, { $status, $confirmed })
    const seen = ['saving', 'saved', 'confirmed', 'saving', 'failed'].map((step) => {
      if (step === 'confirmed') $confirmed.set()
      else $status.set(step)
      return element.textContent
    })
    expect([seen, element.className]).to.eql([['Saving…', 'Saving…', 'Saved', 'Saving…', 'Not saved'], 'stet-failed'])
    stop()
  })
})
