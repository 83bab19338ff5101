import { describe, expect, it } from 'vitest'
import { markReview } from '../../src/formats/pdf/review.ts'
import { paragraph } from '../../src/model/block.ts'
import { rangeIn } from '../../src/model/range.ts'
import { blocksOf, print } from './print.ts'
import { hasProgram, runOn } from './support.ts'

const ana = { name: 'Ana', source: 'human' }
const agent = { name: 'Editor', source: 'agent' }
const at = Date.UTC(2026, 2, 4, 9, 30)

/** Each block of the review copy, with `[-deleted-]` and `{+inserted+}` text. */
function marked(markdown, ...edits) {
  const { blocks } = markReview({
    blocks: blocksOf(markdown),
    changes: edits.map((edit) => ({ author: agent, at, edit })),
  })
  const show = ({ text, marks }) => ({ deleted: `[-${text}-]`, inserted: `{+${text}+}` })[marks.change] ?? text
  return blocks.map(({ runs }) => runs.map(show).join(''))
}

describe('a review copy', () => {
  it('marks each kind of change', () => {
    const replace = { op: 'replace', range: rangeIn('b0', 7, 9), content: [paragraph('60')] }
    expect(marked('Pay in 30 days', replace)).toEqual(['Pay in [-30-]{+60+} days'])
    expect(
      marked('Ship on Friday.', {
        op: 'rewrite',
        block: 'b0',
        content: [paragraph('Ship on Monday.'), paragraph('More')],
      }),
    ).toEqual(['Ship on [-Friday-]{+Monday+}.', '{+More+}'])
    expect(
      marked('One\n\n---', { op: 'insert', after: null, content: [paragraph('Top')] }, { op: 'delete', block: 'b1' }),
    ).toEqual(['{+Top+}', 'One', '[-(divider)-]'])
    expect(marked('One\n\nTwo', { op: 'move', block: 'b0', after: 'b1' })).toEqual(['[-One-]', 'Two', '{+One+}'])
  })

  it('shows a paragraph break that is put in or taken out', () => {
    const range = { from: { block: 'b0', offset: 3 }, to: { block: 'b1', offset: 0 } }
    expect(marked('One\n\nTwo', { op: 'replace', range, content: [] })).toEqual(['One[-¶-]', 'Two'])
    expect(marked('OneTwo', { op: 'replace', range: rangeIn('b0', 3), content: [paragraph(), paragraph()] })).toEqual([
      'One{+¶\n+}Two',
    ])
  })

  const review = {
    threads: [
      {
        range: rangeIn('b0', 8, 14),
        resolved: false,
        remarks: [
          { author: ana, at, text: 'Is it a holiday? 休日' },
          { author: agent, at, text: 'Yes.' },
        ],
      },
    ],
    changes: [
      {
        author: agent,
        at,
        reason: 'Clearer',
        edit: { op: 'replace', range: rangeIn('b0', 0, 4), content: [paragraph('Sail')] },
      },
    ],
  }

  it('has the changes in its text, and the comments as annotations on their words', async () => {
    const { pages, text, losses } = await print('Ship on Friday.', review)
    expect([text, losses]).toEqual(['ShipSail on Friday.', []])
    const [change, comment] = pages[0].annotations
    expect(pages[0].annotations.map(({ titleObj, contentsObj }) => [titleObj.str, contentsObj.str])).toEqual([
      ['Editor (agent)', 'Suggested change: Clearer'],
      ['Ana', 'Is it a holiday? 休日\n\nEditor (agent): Yes.'],
    ])
    expect([change.overlaidText, comment.overlaidText]).toEqual(['ShipSail', 'Friday'])
    expect(comment.modificationDate).toBe('D:20260304093000Z')
  })

  it('alone has the HTML comments', async () => {
    const markdown = '<!-- secret -->\n\nPay<!-- secret --> `<!-- code -->`\n\n<div><!-- secret --></div>'
    const { lines, losses } = await print(markdown)
    expect([lines, losses]).toEqual([['Pay <!-- code -->', '<div></div>'], [expect.stringContaining('HTML comments')]])
    expect((await print(markdown, { threads: [] })).text.match(/secret/g)).toHaveLength(3)
  })

  it('keeps a comment that is on an empty block, a formula or no words', async () => {
    const remarks = [{ author: ana, at, text: 'Here' }]
    const threads = [rangeIn('b0', 0), rangeIn('b1', 0, 1), rangeIn('b2', 2)].map((range) => ({
      range,
      remarks,
      resolved: true,
    }))
    const { pages, losses } = await print([paragraph(), ...blocksOf('$$\nx\n$$\n\nText')], { threads })
    expect([pages[0].annotations.length, losses]).toEqual([3, []])
  })

  it.skipIf(!hasProgram('qpdf'))('passes qpdf --check', async () => {
    expect(runOn((await print('Ship on Friday.', review)).bytes, 'qpdf', '--check', 'FILE')).toMatchObject({
      status: 0,
      stderr: '',
    })
  })
})
