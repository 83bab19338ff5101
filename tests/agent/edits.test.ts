import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ADA, desk, madeIn } from './desk.ts'

const TABLE = '| Name | Qty |\n| --- | --- |\n| Tea | 2 |\n| Jam | 5 |'

/** Proposes one edit, in which `on` and `after` are words of the blocks meant, and accepts it. */
async function accepted(before, { on, after, ...edit }) {
  const { id, propose, review, markdown } = desk(before)
  const original = markdown()
  const suggestion = await propose({
    ...edit,
    ...(edit.text && { text: edit.text.replace('[ID]', () => `[${id(on)}]`) }),
    ...(on && { blockId: id(on) }),
    ...(after && { afterBlockId: after === 'start' ? after : id(after) }),
  })
  expect(markdown()).toBe(original)
  review.suggestions.acceptAll(suggestion, ADA)
  return markdown()
}

describe('replacing a whole block', () => {
  it.each([
    ['a heading, with its marker', '## Old', 'Old', '## New', '## New'],
    ['a heading, without its marker', '## Old', 'Old', 'New', '## New'],
    ['a heading, at another level', '## Old', 'Old', '### Old', '### Old'],
    ['a numbered heading', '## 1. Old', 'Old', '1. New', '## 1. New'],
    ['a paragraph, with the id copied', 'Old', 'Old', '[ID] New', 'New'],
    ['a paragraph, by two', 'Old\n\nEnd', 'Old', 'One\n\nTwo', 'One\n\nTwo\n\nEnd'],
    ['a paragraph, by a list', 'Old', 'Old', '- a\n- b', '- a\n- b'],
    ['an item, with its marker', '- a\n- old', 'old', '- new', '- a\n- new'],
    ['an item, without its marker', '- a\n- old', 'old', 'new', '- a\n- new'],
    ['an item, by two', '- old\n- z', 'old', '- x\n- y', '- x\n- y\n- z'],
    ['a numbered item', '1. a\n2. old\n3. c', 'old', '2. new', '1. a\n2. new\n3. c'],
    ['a nested item, indented', '- a\n  - old', 'old', '  - new', '- a\n  - new'],
    ['a nested item, not indented', '- a\n  - old', 'old', '- new', '- a\n  - new'],
    ['a deeply nested item', '- a\n  - b\n    - old', 'old', '    - new', '- a\n  - b\n    - new'],
    ['a to-do, keeping its tick', '- [x] old', 'old', 'new', '- [x] new'],
    ['a to-do, to tick it', '- [ ] task', 'task', '- [x] task', '- [x] task'],
    ['the second paragraph of a quote', '> a\n>\n> old', 'old', '> new', '> a\n>\n> new'],
    ['a nested item in a quote', '> - a\n>   - old', 'old', '>   - new', '> - a\n>   - new'],
    ['a callout', '> [!TIP]\n> old', 'old', '> new', '> [!TIP]\n> new'],
    ['a footnote', 'A[^n]\n\n[^n]: old', 'old', '[^n]: new', 'A[^n]\n\n[^n]: new'],
    ['code, with its fence', '```js\nold()\n```', 'old', '```ts\nnew()\n```', '```ts\nnew()\n```'],
    [
      'code, without its fence',
      '```py\nold\n```',
      'old',
      '# note\nif a:\n    *b*\n',
      '```py\n# note\nif a:\n    *b*\n```',
    ],
    ['code in an item', '- a\n  ```\n  old\n  ```', 'old', '```\nx\n  y\n```', '- a\n  ```\n  x\n    y\n  ```'],
    ['maths', '$$\nold\n$$', 'old', 'x_1^2', '$$\nx_1^2\n$$'],
    ['front matter', '---\nk: old\n---\n\nA', 'old', '---\nk: new\n---', '---\nk: new\n---\n\nA'],
    ['a row', TABLE, 'Tea', '| Milk | 3 |', TABLE.replace('Tea | 2', 'Milk | 3')],
    ['a row, without its outer pipes', TABLE, 'Tea', 'Milk | 3', TABLE.replace('Tea | 2', 'Milk | 3')],
    ['a header, with its dashes', TABLE, 'Name', '| Item | Qty |\n|---|---|', TABLE.replace('Name', 'Item')],
  ])('takes %s', async (_, before, on, text, after) => {
    expect(await accepted(before, { op: 'replace', on, text })).toBe(after)
  })
})

describe('replacing a quote', () => {
  it.each([
    ['keeps bold', 'Ship on **Friday** noon', 'Friday', 'Monday', 'Ship on **Monday** noon'],
    ['keeps a link', 'Ship [the docs](/d) now', 'docs', 'manual', 'Ship [the manual](/d) now'],
    ['takes the link that it states', 'Ship [docs](/d)', 'docs', '[docs](/e)', 'Ship [docs](/e)'],
    ['adds a mark inside a link', 'Ship [docs](/d)', 'docs', '*docs*', 'Ship [*docs*](/d)'],
    ['takes the formatting that it states', 'Ship **Friday** noon', 'Friday', '*Monday*', 'Ship *Monday* noon'],
    ['stays inside longer formatting', 'Ship **on Friday noon**', 'Friday', '`Mon`', 'Ship **on `Mon` noon**'],
    [
      'keeps one link and adds another',
      'Ship [docs](/d) now',
      'docs now',
      'docs [now](/n)',
      'Ship [docs](/d) [now](/n)',
    ],
    ['puts words around code', 'Ship `ab` now', 'ab', 'the `ab` call', 'Ship the `ab` call now'],
    [
      "keeps the writer's apostrophe",
      'Ship don’t block pod',
      "don't block pod",
      "don't block Pod",
      'Ship don’t block Pod',
    ],
    ['takes a marker that the quote lacks', '## Ship it now', 'Ship it', '## Sail it', '## Sail it now'],
    ["takes an item's marker that the quote lacks", '- Ship it', 'Ship it', '- Sail it', '- Sail it'],
    ['is literal where the text only looks like syntax', 'Ship a\\*b\\*c', 'a*b*c', 'a*b*d', 'Ship a\\*b\\*d'],
    ['matches across bold', 'Ship the **big** dog', 'the big dog', 'a large cat', 'Ship a **large** cat'],
    ['matches across a link', 'Ship [the docs](/d) now', 'docs now', 'docs later', 'Ship [the docs](/d) later'],
    ['matches Markdown', 'Ship the **big** dog', 'the **big** dog', 'the big dog', 'Ship the big dog'],
    ['tells matches apart by their marks', 'Ship it, **it**', '**it**', '**that**', 'Ship it, **that**'],
    ['matches half of some syntax', 'Ship **very big** dog', 'big** dog', 'big** cat', 'Ship **very big** cat'],
    ['matches a heading with its marker', '## Ship it', '## Ship it', '### Ship it', '### Ship it'],
    ['matches an item with its marker', '- a\n- Ship it', '- Ship it', '- Ship that', '- a\n- Ship that'],
    ["reaches a link's address", 'Ship [costs](#cots).', '#cots', '#costs', 'Ship [costs](#costs).'],
    ["reaches an image's alt text", 'Ship ![](a.png)', '![](a.png)', '![A map](a.png)', 'Ship ![A map](a.png)'],
    [
      'mends a bare address with its link',
      'Ship https://exmaple.com/a now',
      'exmaple',
      'example',
      'Ship https://example.com/a now',
    ],
    ['is literal in inline code', 'Ship `a_b` now', 'a_b', '__c__', 'Ship `__c__` now'],
    ['takes backticks around inline code', 'Ship `ab` now', 'ab', '`cd`', 'Ship `cd` now'],
    ['is literal in a code block', '```\nShip(a)\n```', 'a', '*p, **q', '```\nShip(*p, **q)\n```'],
    ['matches curly quotes by straight ones', 'Ship “it’s” here', `"it's"`, 'its', 'Ship its here'],
    ['matches odd spaces', 'Ship 10\u00a0km  far', '10 km far', 'far', 'Ship far'],
    ['prefers an exact match', `Ship it’s or it's`, `it's`, 'its', 'Ship it’s or its'],
    ['keeps a footnote', 'Ship it[^1] now\n\n[^1]: N', 'it[^1] now', 'that[^1] now', 'Ship that[^1] now\n\n[^1]: N'],
    ['splits a paragraph', 'Ship it. Then rest.', 'it. Then', 'it.\n\nThen', 'Ship it.\n\nThen rest.'],
    ['deletes, given no text', 'Ship it now', ' it', '', 'Ship now'],
    ['changes two cells', TABLE.replace('Tea', 'Ship'), 'Ship | 2', 'Boat | 3', TABLE.replace('Tea | 2', 'Boat | 3')],
  ])('%s', async (_, before, quote, text, after) => {
    expect(await accepted(before, { op: 'replace', on: 'Ship', quote, text })).toBe(after)
  })

  it('takes the occurrence that is named', async () => {
    const edit = { op: 'replace', on: 'go', quote: 'go', occurrence: 2, text: 'stop' }
    expect(await accepted('go, go, go', edit)).toBe('go, stop, go')
  })
})

describe('inserting', () => {
  it.each([
    ['a paragraph', 'A\n\nB', 'A', 'X', 'A\n\nX\n\nB'],
    ['at the start', 'A', 'start', '# X', '# X\n\nA'],
    ['below front matter', '---\nk: v\n---\n\nA', 'start', 'X', '---\nk: v\n---\n\nX\n\nA'],
    ['an item into its list', '- a\n- b', 'a', '- x', '- a\n- x\n- b'],
    ['a numbered item, whatever its number', '1. a\n2. b', 'a', '7. x', '1. a\n2. x\n3. b'],
    ['an item into a loose list', '- a\n\n- b', 'a', '- x', '- a\n\n- x\n\n- b'],
    ['an item past the children of its sibling', '- a\n  - k\n- b', 'a', '- x', '- a\n  - k\n- x\n- b'],
    ['an indented item as a child', '- a\n- b', 'a', '  - x', '- a\n  - x\n- b'],
    ['an item between nested ones', '- a\n  - k\n  - l', 'k', '- x', '- a\n  - k\n  - x\n  - l'],
    ['an indented item after the last nested one', '- a\n  - k\n- b', 'k', '  - x', '- a\n  - k\n  - x\n- b'],
    ['a bullet after a bullet in a numbered list', '1. a\n   - k\n2. b', 'k', '- x', '1. a\n   - k\n   - x\n2. b'],
    ['a paragraph after a list', '- a', 'a', 'X', '- a\n\nX'],
    ['more of a quote', '> a', 'a', '> x', '> a\n>\n> x'],
    ['a row into its table', TABLE, 'Tea', '| Oil | 1 |', TABLE.replace('| Jam', '| Oil | 1 |\n| Jam')],
    ['a paragraph past the table', TABLE, 'Tea', 'X', `${TABLE}\n\nX`],
    ['a table after a table', TABLE, 'Jam', '| Z |\n| --- |\n| 1 |', `${TABLE}\n\n| Z |\n| --- |\n| 1 |`],
  ])('puts %s', async (_, before, after, text, result) => {
    expect(await accepted(before, { op: 'insert', after, text })).toBe(result)
  })

  it.each([
    ['', 'X'],
    ['A', 'A\n\nX'],
  ])('adds to the end of %j when no block is named', async (before, after) => {
    const { call, review, markdown } = desk(before)
    review.suggestions.acceptAll(madeIn(await call('insert_block', { text: 'X' })), ADA)
    expect(markdown()).toBe(after)
  })

  it('adds the text once when the call is repeated (F25)', async () => {
    const { call, review, markdown } = desk('Plan')
    const [first, second] = [
      await call('insert_block', { text: 'Next steps' }),
      await call('insert_block', { text: 'Next steps' }),
    ]
    expect(madeIn(second)).toBe(madeIn(first))
    for (const { id } of review.suggestions.all()) review.suggestions.acceptAll(id, ADA)
    expect(markdown()).toBe('Plan\n\nNext steps')
  })
})

describe('deleting and moving', () => {
  it.each([
    [{ op: 'delete', on: 'B' }, 'A x\n\nC'],
    [{ op: 'delete', on: 'A', quote: ' x' }, 'A\n\nB\n\nC'],
    [{ op: 'move', on: 'A', after: 'C' }, 'B\n\nC\n\nA x'],
    [{ op: 'move', on: 'C', after: 'start' }, 'C\n\nA x\n\nB'],
  ])('applies %j', async (edit, after) => {
    expect(await accepted('A x\n\nB\n\nC', edit)).toBe(after)
  })
})

describe('several edits to one block', () => {
  it('each take effect, in whatever order they are accepted', async () => {
    const fates = fc.array(fc.constantFrom('keep', 'replace', 'delete', 'extend'), { minLength: 2, maxLength: 6 })
    await fc.assert(
      fc.property(fates, fc.boolean(), async (plan, backwards) => {
        const texts = plan.map(
          (fate, n) => ({ keep: `w${n} `, replace: `x${n} `, delete: '', extend: `a w${n} b ` })[fate],
        )
        const { doc, id, propose, review } = desk(`${plan.map((_, n) => `w${n} `).join('')}end`)
        const blockId = id('end')
        const edits = plan.flatMap((fate, n) =>
          fate === 'keep' ? [] : [{ op: 'replace', blockId, quote: `w${n} `, text: texts[n] }],
        )
        fc.pre(edits.length > 0)
        const { changes } = review.suggestions.get(await propose(...edits))
        for (const change of backwards ? changes.toReversed() : changes) review.suggestions.accept([change.id], ADA)
        expect(doc.text(blockId)).toBe(`${texts.join('')}end`)
      }),
    )
  })

  it('may replace, move and insert after it in one call', async () => {
    const { id, propose, review, markdown } = desk('One\n\nTwo\n\nThree')
    const suggestion = await propose(
      { op: 'delete', blockId: id('Two') },
      { op: 'insert', afterBlockId: id('Two'), text: '## Deux' },
      { op: 'replace', blockId: id('Three'), text: 'Trois' },
      { op: 'move', blockId: id('Three'), afterBlockId: 'start' },
    )
    review.suggestions.acceptAll(suggestion, ADA)
    expect(markdown()).toBe('Trois\n\nOne\n\n## Deux')
  })
})

describe('a call with bad edits', () => {
  it('proposes nothing, and names each with the way to succeed', async () => {
    const { refused, id, review } = desk(`Call the vendor. Pay the vendor.\n\nFine\n\n${TABLE}`)
    const blockId = id('vendor')
    const text = await refused('propose_edits', {
      edits: [
        { op: 'replace', blockId: id('Fine'), text: 'Good' },
        { op: 'replace', blockId, quote: 'the vendor', text: 'them' },
        { op: 'delete', blockId, quote: 'supplier' },
        { op: 'delete', blockId: id('Fine') },
        { op: 'move', blockId, text: 'x' },
        { op: 'insert', text: 'x' },
        { op: 'replace', blockId, quote: 'Call', text: 'Call' },
        { op: 'replace', blockId: id('Tea'), text: '| a | b | c |' },
        { op: 'move', blockId: id('Tea'), afterBlockId: blockId },
      ],
    })
    expect(review.suggestions.all()).toEqual([])
    expect(text).not.toContain('edits[0]:')
    expect(text).toMatch(/edits\[1\]: .*2 matches.*occurrence/)
    expect(text).toMatch(/edits\[2\]: .*\n\[\w+\] Call the vendor\. Pay the vendor\./)
    expect(text).toContain('edits[3]: It overlaps edits[0]')
    expect(text).toContain('edits[4]: Unknown parameter "text"')
    expect(text).toContain('edits[5]: Missing parameter afterBlockId')
    expect(text).toMatch(/edits\[6\]: .*already reads so/)
    expect(text).toMatch(/edits\[7\]: .*2 cells/)
    expect(text).toMatch(/edits\[8\]: .*within its table/)
  })
})

describe('an agent that writes from an old reading (F23)', () => {
  async function overtaken() {
    const all = desk('Budget is 10. Spend it well.')
    await all.call('get_document_state')
    all.type('10', '12')
    return { ...all, blockId: all.id('Budget') }
  }

  it.each([
    { op: 'replace', quote: 'Budget is 10.', text: 'The budget is 10.' },
    { op: 'replace', text: 'The budget is 10. Spend it well.' },
    { op: 'delete' },
  ])('is refused with the current text for %j', async (edit) => {
    const { refused, blockId, review } = await overtaken()
    expect(await refused('propose_edits', { edits: [{ ...edit, blockId }] })).toContain('Budget is 12.')
    expect(review.suggestions.all()).toEqual([])
  })

  it("may rewrite the block if that keeps the writer's words", async () => {
    const { propose, blockId, review, markdown } = await overtaken()
    review.suggestions.acceptAll(await propose({ op: 'replace', blockId, text: 'Budget is 12. Spend it wisely.' }), ADA)
    expect(markdown()).toBe('Budget is 12. Spend it wisely.')
  })

  it('may build on its own accepted change without reading again', async () => {
    const { call, propose, id, review, markdown } = desk('One')
    await call('get_document_state')
    const blockId = id('One')
    for (const text of ['Two', 'Three'])
      review.suggestions.acceptAll(await propose({ op: 'replace', blockId, text }), ADA)
    expect(markdown()).toBe('Three')
  })

  it('cannot overwrite an edit made between proposing and accepting', async () => {
    const { call, propose, id, type, review, markdown } = desk('Budget is 10.')
    const suggestionId = await propose({ op: 'replace', blockId: id('Budget'), quote: 'is 10', text: 'was 11' })
    type('10', '12')
    review.suggestions.acceptAll(suggestionId, ADA)
    expect(markdown()).toBe('Budget is 12.')
    expect(await call('wait_for_review', { suggestionId })).toMatch(/1\. outdated[^]*Budget is 12\./)
  })
})
