import { call, caretAfter, caretBefore, expect, expectMarkdown, open, paste, select, test, textOf } from './support.ts'

/** Types text; a name in braces is a key, as in `{Enter}` or `{Control+b}`. */
async function keys(page, script) {
  for (const [at, part] of script.split(/[{}]/).entries()) {
    if (at % 2 === 1) await page.keyboard.press(part)
    else await page.keyboard.type(part)
  }
}

const TABLE = '| a | b |\n| - | - |\n| c | d |\n'

test.describe('in an empty document, typing', () => {
  const cases = {
    'headings and paragraphs': ['## Plan{Enter}One.{Enter}Two.', '## Plan\n\nOne.\n\nTwo.\n'],
    'a nested list, and leaving it': ['- a{Enter}{Tab}b{Enter}{Shift+Tab}c{Enter}{Enter}d', '- a\n  - b\n- c\n\nd\n'],
    'a numbered list from 3': ['3. a{Enter}b', '3. a\n4. b\n'],
    'to-dos': ['[] a{Control+Enter}{Enter}b', '- [x] a\n- [ ] b\n'],
    'a quote of two paragraphs': ['> a{Enter}b{Enter}{Enter}c', '> a\n>\n> b\n\nc\n'],
    'a callout': ['[!tip] a', '> [!TIP]\n> a\n'],
    'code, keeping its indentation': [
      '```js{Enter}if (a){Enter}{Tab}b{Enter}c{Enter}{Enter}{Enter}d',
      '```js\nif (a)\n  b\n  c\n```\n\nd\n',
    ],
    'a divider': ['a{Enter}---b', 'a\n\n---\n\nb\n'],
    'inline shortcuts': ['**a** *b* `c` ~~d~~ [e](/f) g', '**a** *b* `c` ~~d~~ [e](/f) g\n'],
    'mark keys': ['a {Control+b}b{Control+b} {Control+i}c', 'a **b** *c*\n'],
    'names and sums that only look like shortcuts': [
      'snake_case_name 2*3*4 $5 and $6',
      'snake_case_name 2\\*3\\*4 $5 and $6\n',
    ],
    'a shortcut that is undone': ['# {Control+z}a', '\\# a\n'],
    'a burst that is undone as one step': ['a{Enter}one two{Control+z}b', 'a\n\nb\n'],
    'a line break': ['a{Shift+Enter}b', 'a\\\nb\n'],
  }
  for (const [title, [script, markdown]] of Object.entries(cases)) {
    test(title, async ({ page }) => {
      await open(page)
      await textOf(page).click()
      await keys(page, script)
      await expectMarkdown(page, markdown)
    })
  }
})

test.describe('with the caret before a word', () => {
  const cases = {
    'Enter splits the block': ['one two\n', 'two', '{Backspace}{Enter}!', 'one\n\n!two\n'],
    'Backspace joins it to the block above': ['# one\n\ntwo\n', 'two', '{Backspace} ', '# one two\n'],
    'Backspace first takes a list item out of its list': ['- one\n- two\n', 'two', '{Backspace}', '- one\n\ntwo\n'],
    'Backspace removes a divider above': ['one\n\n---\n\ntwo\n', 'two', '{Backspace}', 'one\n\ntwo\n'],
    'Backspace leaves a table above whole': [`${TABLE}\ntwo\n`, 'two', '{Backspace}', `${TABLE}\ntwo\n`],
    'Delete takes a whole emoji': ['a 👩‍🔬b\n', '👩', '{Delete}', 'a b\n'],
    'a list item moves with its children': ['- a\n- b\n  - c\n', 'b', '{Control+Shift+ArrowUp}', '- b\n  - c\n- a\n'],
    'Tab goes through the cells and adds a row': [
      TABLE,
      'c',
      '{Tab}x{Tab}y{Tab}z',
      '| a | b |\n| - | - |\n| c | x |\n| y | z |\n',
    ],
    'undo and redo go a step at a time': [
      'one\n',
      'one',
      'a{Enter}b{Control+z}{Control+z}{Control+Shift+z}',
      'a\n\none\n',
    ],
  }
  for (const [title, [before, word, script, after]] of Object.entries(cases)) {
    test(title, async ({ page }) => {
      await open(page, before)
      await caretBefore(page, word)
      await keys(page, script)
      await expectMarkdown(page, after)
    })
  }
})

test('typing over a selection across blocks joins what is left, and undo brings it all back', async ({ page }) => {
  const markdown = `one two\n\n- item\n\n${TABLE}\nthree four\n`
  await open(page, markdown)
  await caretAfter(page, 'one ')
  await keys(page, '{Control+Shift+End}{Shift+ArrowLeft}{Shift+ArrowLeft}{Shift+ArrowLeft}X')
  await expectMarkdown(page, 'one Xour\n')
  await keys(page, '{Control+z}')
  await expectMarkdown(page, markdown)
})

test('blocks that are copied or cut paste with their form', async ({ page }) => {
  await open(page, '# Title\n\n- **a**\n- b\n\nend\n')
  await caretBefore(page, 'Title')
  await keys(page, '{Shift+ArrowDown}{Shift+ArrowDown}{Shift+End}{Control+x}{Delete}{Control+End}{Enter}{Control+v}')
  await expectMarkdown(page, 'end\n\n# Title\n\n- **a**\n- b\n')
})

test('a copy holds Markdown and clean HTML', async ({ page }) => {
  await open(page, '# Title\n\nSome **bold**.\n')
  await select(page, 'Title')
  await keys(page, '{Control+a}')
  const copied = await textOf(page).evaluate((text) => {
    const clipboardData = new DataTransfer()
    text.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }))
    return [clipboardData.getData('text/plain'), clipboardData.getData('text/html')]
  })
  expect(copied[0]).toBe('# Title\n\nSome **bold**.')
  expect(copied[1]).toMatch(/<h1[^>]*>Title<\/h1>\s*<p[^>]*>Some <strong>bold<\/strong>\.<\/p>/)
})

test('pasted Markdown becomes blocks, and an address pasted on words links them', async ({ page }) => {
  await open(page, 'start\n')
  await caretAfter(page, 'start')
  await paste(page, { 'text/plain': '## Head\n\n- a\n- b' })
  await expectMarkdown(page, 'start\n\n## Head\n\n- a\n- b\n')
  await select(page, 'start')
  await paste(page, { 'text/plain': 'https://example.com/a' })
  await expectMarkdown(page, '[start](https://example.com/a)\n\n## Head\n\n- a\n- b\n')
})

test('only what is bold in Google Docs is pasted bold', async ({ page }) => {
  await open(page)
  await textOf(page).click()
  const html =
    '<b style="font-weight:normal"><span style="font-weight:400">Tide </span><span style="font-weight:700">tables</span></b>'
  await paste(page, { 'text/html': html, 'text/plain': 'Tide tables' })
  await expectMarkdown(page, 'Tide **tables**\n')
})

test('code pasted into a code block keeps its indentation and gains no blank line', async ({ page }) => {
  await open(page, '```\nhere\n```\n')
  await select(page, 'here')
  await paste(page, { 'text/plain': 'if ok:\r\n    go()\r\n\tstop()', 'text/html': '<h1>no</h1>' })
  await expectMarkdown(page, '```\nif ok:\n    go()\n\tstop()\n```\n')
})

test('a pasted image is stored, shown, and still there after a reload', async ({ page }) => {
  await open(page)
  await textOf(page).click()
  await textOf(page).evaluate(async (text) => {
    const canvas = new OffscreenCanvas(40, 20)
    canvas.getContext('2d').fillRect(0, 0, 40, 20)
    const clipboardData = new DataTransfer()
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'a.png', { type: 'image/png' }))
    text.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  })
  await call(page, 'saved')
  await open(page)
  await expect(page.locator('stet-image img')).toHaveJSProperty('naturalWidth', 40)
})

test('an image from another host is not requested until the writer allows it', async ({ page }) => {
  const requested = []
  await page.route('https://images.test/**', (route) => (requested.push(route.request().url()), route.abort()))
  await open(page, '![cat](https://images.test/cat.png)\n')
  const allow = page.getByRole('button', { name: 'Load images' })
  await expect(allow).toBeVisible()
  expect(requested).toEqual([])
  await allow.click()
  await expect.poll(() => requested).toContain('https://images.test/cat.png')
})

test('a tick box ticks its to-do', async ({ page }) => {
  await open(page, '- [ ] milk\n')
  await page.getByRole('checkbox', { name: 'milk' }).click()
  await expectMarkdown(page, '- [x] milk\n')
})

test('each block takes its direction from its text, and a bullet follows it', async ({ page }) => {
  await open(page, '# مرحبا\n\nPlain English.\n\n- שלום\n')
  const directions = await page
    .locator('stet-block')
    .evaluateAll((blocks) => blocks.map((block) => getComputedStyle(block).direction))
  expect(directions).toEqual(['rtl', 'ltr', 'rtl'])
  const [marker, text] = await Promise.all([page.locator('.stet-marker').boundingBox(), textOf(page).boundingBox()])
  expect(marker.x).toBeGreaterThan(text.x + text.width - 40)
})

test('long code is coloured, and takes keys where its parts meet', async ({ page }) => {
  const lines = Array.from({ length: 600 }, (_, n) => `const depth${n} = sound(${n})`)
  const fenced = () => `\`\`\`js\n${lines.join('\n')}\n\`\`\`\n`
  await open(page, fenced())
  const last = (await page.locator('.stet-lines').first().textContent()).split('\n').at(-1)
  await caretAfter(page, last)
  await page.keyboard.type(' + 1\nlet a')
  await page.keyboard.press('ArrowRight')
  await page.keyboard.press('Backspace')
  const at = lines.indexOf(last)
  lines.splice(at, 2, `${last} + 1`, `let a${lines[at + 1]}`)
  await expectMarkdown(page, fenced())
  const keywords = () => page.evaluate(() => [...(CSS.highlights.get('stet-keyword') ?? [])].map(String))
  await expect.poll(keywords).toContain('let')
})

test('edits the words of an HTML block and the address in a link definition, changing one line each', async ({
  page,
}) => {
  const file = '<p align="center">\n  Fast and small\n</p>\n\nSee [the docs][d].\n\n[d]: https://example.com/old\n'
  await open(page, file)
  await select(page, 'small')
  await page.keyboard.type('light')
  await select(page, 'old')
  await page.keyboard.type('new')
  await expect(page.getByRole('link', { name: 'the docs' })).toHaveAttribute('href', 'https://example.com/new')
  await page.keyboard.press('Enter')
  await page.keyboard.type('The end')
  await expectMarkdown(page, `${file.replace('small', 'light').replace('old', 'new')}\nThe end\n`)
})
