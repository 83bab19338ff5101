import AxeBuilder from '@axe-core/playwright'
import {
  caretAfter,
  editorOf,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  paragraphs,
  select,
  test,
  textOf,
} from './support.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const menuItem = (page, name) =>
  page.locator('[role^="menuitem"]').filter({ has: page.getByText(name, { exact: true }) })
const words = (page, text) => textOf(page).getByText(text, { exact: true })
const run = (page, id) => editorOf(page).evaluate((editor, id) => editor.session.commands.run(id), id)
const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox()
  return [x + width / 2, y + height / 2]
}
const TABLE = '| a | b |\n| - | - |\n| c | d |\n'
const expectTable = (page, cells) =>
  expect.poll(async () => (await markdownOf(page)).replace(/ /g, '').replace(/-+/g, '-')).toBe(cells)

/** A real pointer never rests, but this one moves once, so the controls must be listening by then. */
async function hover(page, target) {
  await page.locator('stet-editing').waitFor({ state: 'attached' })
  await target.hover()
}

async function pickUp(page, text) {
  await hover(page, words(page, text))
  await button(page, 'Block handle').hover()
  await page.mouse.down()
}

test.describe('the slash menu', () => {
  test('makes blocks as fast as the keys come', async ({ page }) => {
    await open(page, 'Start\n')
    await caretAfter(page, 'Start')
    await page.keyboard.type('\n/h2\nTitle\n/div\n/todo\nCall /foot\nThe note')
    await expectMarkdown(page, 'Start\n\n## Title\n\n---\n\n- [ ] Call [^1]\n\n[^1]: The note\n')
    await page.keyboard.press('ControlOrMeta+Shift+F')
    await page.keyboard.type(' her')
    await expect.poll(() => markdownOf(page)).toContain('Call [^1] her')
  })

  test('leaves every key to prose, paths and code', async ({ page }) => {
    await open(page, 'Start\n')
    await caretAfter(page, 'Start')
    await page.keyboard.type(' and/or\nyes /\ncd /code\n/usr/bin\n/ table\n``` /table\nend')
    await expectMarkdown(page, 'Start and/or\n\nyes /\n\ncd /code\n\n/usr/bin\n\n/ table\n\n```\n/table\nend\n```\n')
  })

  test('opens for a slash that was typed before it had loaded', async ({ page }) => {
    await open(page)
    let release
    const typed = new Promise((resolve) => (release = resolve))
    await page.route(/\.(js|ts)(\?|$)/, async (route) => (await typed, route.continue()))
    await page.keyboard.type('/quo')
    release()
    await page.getByRole('option', { name: 'Quote' }).click()
    await page.keyboard.type('Said')
    await expectMarkdown(page, '> Said\n')
  })
})

test('the toolbar formats by pointer and by keyboard, above the paragraph', async ({ page }) => {
  await open(page, '# Title\n\nShip on Friday\n')
  await select(page, 'Friday')
  await button(page, 'Bold').click()
  await expect(button(page, 'Bold')).toHaveAttribute('aria-pressed', 'true')
  await expect(textOf(page)).toBeFocused()
  const bar = await page.getByRole('toolbar').boundingBox()
  expect(bar.y + bar.height).toBeLessThanOrEqual((await words(page, 'Friday').boundingBox()).y)

  await page.keyboard.press('Alt+F10')
  await expect(page.getByRole('button', { name: 'Turn into' })).toBeFocused()
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter', 'Escape']) await page.keyboard.press(key)
  await page.keyboard.type('Monday')
  await expect.poll(() => markdownOf(page)).toMatch(/Ship on [*_]{3}Monday[*_]{3}/)
  await expect(page.getByRole('toolbar')).toBeHidden()
})

test('a link is added, refused when unsafe, pointed at a heading and removed', async ({ page }) => {
  await open(page, 'See the plan\n\n## Running costs\n')
  const field = page.getByRole('combobox', { name: 'Address or heading' })
  await select(page, 'plan')
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('javascript:alert(1)')
  await field.press('Enter')
  await expect(page.getByText('Only web, mail and telephone addresses')).toBeVisible()
  await field.fill('example.com')
  await field.press('Enter')
  await expectMarkdown(page, 'See the [plan](https://example.com)\n\n## Running costs\n')

  await page.keyboard.press('ArrowRight')
  await words(page, 'plan').click()
  await button(page, 'Edit link').click()
  await page.keyboard.type('costs\n')
  await expectMarkdown(page, 'See the [plan](#running-costs)\n\n## Running costs\n')
  await button(page, 'Remove link').click()
  await expectMarkdown(page, 'See the plan\n\n## Running costs\n')
})

test.describe('the handle', () => {
  test('drags the selected blocks as one undo step, and Escape calls a drag off', async ({ page }) => {
    await open(page, 'one\n\ntwo\n\nthree\n')
    await select(page, 'one')
    await page.keyboard.press('Shift+ArrowDown')
    await pickUp(page, 'two')
    const [x, y] = await middleOf(words(page, 'three'))
    await page.mouse.move(x, y + 10, { steps: 2 })
    await page.mouse.up()
    await expectMarkdown(page, 'three\n\none\n\ntwo\n')
    await page.keyboard.press('ControlOrMeta+z')

    await page.keyboard.press('ArrowLeft')
    await pickUp(page, 'one')
    await page.mouse.move(x, y + 10, { steps: 2 })
    await page.keyboard.press('Escape')
    await page.mouse.up()
    await expectMarkdown(page, 'one\n\ntwo\n\nthree\n')
    await expect(page.getByRole('menu')).toBeHidden()
  })

  test('scrolls a long document to its end', async ({ page }) => {
    await open(page, paragraphs(250))
    await pickUp(page, 'Paragraph 0.')
    await page.mouse.move(600, 899, { steps: 2 })
    await page.waitForFunction(() => scrollY + innerHeight >= document.documentElement.scrollHeight - 1)
    await page.mouse.up()
    expect(await markdownOf(page)).toMatch(/^Paragraph 1\..*Paragraph 249\.\n\nParagraph 0\.\n$/s)
  })

  test('moves a whole callout from its menu', async ({ page }) => {
    await open(page, 'top\n\n> [!TIP]\n> one\n>\n> two\n')
    await caretAfter(page, 'one')
    await page.keyboard.press('Alt+Enter')
    await menuItem(page, 'Move up').click()
    await expectMarkdown(page, '> [!TIP]\n> one\n>\n> two\n\ntop\n')
  })

  test('has a menu and a plus', async ({ page }) => {
    await open(page, 'one\n\ntwo\n')
    await hover(page, words(page, 'two'))
    await button(page, 'Block handle').click()
    await menuItem(page, 'Turn into').click()
    await menuItem(page, 'Heading 2').click()
    await hover(page, words(page, 'one'))
    await button(page, 'Add a block below').click()
    await page.keyboard.type('bul\nitem')
    await page.keyboard.press('Alt+Enter')
    await menuItem(page, 'Duplicate').click()
    await expectMarkdown(page, 'one\n\n- item\n- item\n\n## two\n')
  })
})

test('a table is changed from its edges, its column menu and the palette', async ({ page }) => {
  await open(page, TABLE)
  await hover(page, words(page, 'd'))
  await button(page, 'Column menu').click()
  await menuItem(page, 'Move column left').click()
  await hover(page, words(page, 'c'))
  await button(page, 'Add a row').click()
  await page.keyboard.type('e')
  await page.keyboard.press('F1')
  await page.keyboard.type('align right')
  await page.getByRole('combobox', { name: 'Command' }).press('Enter')
  await expectTable(page, '|b|a|\n|-:|-|\n|d|c|\n|e||\n')
  await expect(textOf(page)).toBeFocused()
})

test('an image is added from a file, described, resized and replaced', async ({ page }) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"/>'
  const choose = async (text) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a file').click()])
    await chooser.setFiles({ name: 'chart.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(text) })
  }
  const image = () => editorOf(page).evaluate(({ session }) => [...session.doc.blocks()][1].runs[0].marks.image)
  await open(page, 'Start\n')
  await caretAfter(page, 'Start')
  await page.keyboard.type('\n/image\n')
  await choose('not a picture')
  await expect(page.getByRole('alert').filter({ hasText: 'chart.svg' })).toBeVisible()
  await choose(svg)
  await button(page, 'Alt text').click()
  await page.getByRole('textbox', { name: 'Alt text' }).fill('A chart')
  await page.getByRole('textbox', { name: 'Caption' }).fill('Sales')
  await page.keyboard.press('Enter')

  await textOf(page).locator('stet-image img').hover()
  const [x, y] = await middleOf(page.locator('.stet-resize > span').last())
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x - 50, y, { steps: 2 })
  await page.mouse.up()
  expect(await image()).toEqual({ src: expect.stringMatching(/^stet:/), alt: 'A chart', title: 'Sales', width: 300 })

  await button(page, 'Replace image').click()
  await page.getByRole('textbox', { name: 'Image address' }).fill('example.com/new.png')
  await page.keyboard.press('Enter')
  await expect.poll(image).toEqual({ src: 'https://example.com/new.png', alt: 'A chart', title: 'Sales', width: 300 })
})

test('code gets a language and is copied, and a callout changes its kind', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await open(page, '> [!NOTE]\n> one\n>\n> two\n\n```js title="a"\nlet a\n```\n')
  await hover(page, textOf(page).locator('pre'))
  await button(page, 'Copy code').click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('let a')
  await button(page, 'Code language: JavaScript').click()
  await page.keyboard.type('ts\n')
  await hover(page, words(page, 'one'))
  await button(page, 'Callout kind').click()
  await menuItem(page, 'Warning').click()
  await expectMarkdown(page, '> [!WARNING]\n> one\n>\n> two\n\n```typescript title="a"\nlet a\n```\n')
})

test('find and replace reach blocks that are not drawn, and Replace all is one undo step', async ({ page }) => {
  const text = `**Tide** tides\n\n${paragraphs(400)}\nLast tide\n`
  await open(page, text)
  await caretAfter(page, 'Paragraph 1.')
  await page.keyboard.press('ControlOrMeta+f')
  await page.keyboard.type('tide')
  await expect(page.getByRole('search')).toContainText('3 of 3')
  await expect(page.locator('.stet-match-current')).toBeInViewport()
  await button(page, 'Whole word').click()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('search')).toContainText('1 of 2')
  await page.getByLabel('Replace with').fill('wave')
  await button(page, 'Replace all').click()
  await expectMarkdown(page, text.replace('Tide', 'wave').replace('Last tide', 'Last wave'))
  await page.keyboard.press('ControlOrMeta+z')
  await expectMarkdown(page, text)
})

test('Suggesting mode refuses Replace all and opens no slash menu', async ({ page }) => {
  await open(page, 'low tide\n')
  await select(page, 'low')
  await run(page, 'suggesting')
  await run(page, 'replace')
  await expect(page.getByLabel('Find')).toHaveValue('low')
  await button(page, 'Replace all').click()
  await expect(page.getByText('That cannot be suggested')).toBeVisible()
  await caretAfter(page, 'tide')
  await page.keyboard.type(' /')
  await expect(page.getByRole('listbox')).toBeHidden()
  await expectMarkdown(page, 'low tide\n')
})

test('the outline follows the scroll, jumps, and draws few of many headings', async ({ page }) => {
  await open(page, Array.from({ length: 1000 }, (_, n) => `## Part ${n}\n\nText\n`).join('\n'))
  const outline = page.getByRole('navigation', { name: 'Outline' })
  await button(page, 'Outline').click()
  await expect(outline.locator('[aria-current]')).toHaveText('Part 0')
  expect(await outline.getByRole('option').count()).toBeLessThan(150)
  for (const key of ['End', 'PageUp', 'PageUp', 'Enter']) await page.keyboard.press(key)
  await expect(words(page, 'Part 979')).toBeInViewport()
  await page.evaluate(() => scrollTo(0, 0))
  await expect(outline.locator('[aria-current]')).toHaveText('Part 0')
  await expect(outline.locator('[aria-current]')).toBeInViewport()
})

test.describe('by touch at 390 px', () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true })

  test('the bar formats and a finger drags a block', async ({ page, context }) => {
    await open(page, 'one\n\ntwo\n')
    await select(page, 'one')
    await button(page, 'Bold').tap()
    await expect(button(page, 'Redo')).toBeInViewport({ ratio: 1 })
    const [x, y] = await middleOf(button(page, 'Block handle'))
    const screen = await context.newCDPSession(page)
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints })
    await touch('touchStart', { x, y })
    for (const down of [20, 40, 60]) await touch('touchMove', { x, y: y + down })
    await touch('touchEnd')
    await expectMarkdown(page, 'two\n\n**one**\n')
  })
})

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no fault in the controls, ${colorScheme}`, async ({ page }) => {
    const check = async (role) => {
      await expect(page.getByRole(role).last()).toBeVisible()
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
    }
    await page.emulateMedia({ colorScheme })
    await open(page, `# Title\n\ntide and tide\n\n${TABLE}`)
    await select(page, 'tide')
    await run(page, 'find')
    await expect(page.getByLabel('Find')).toBeFocused()
    await run(page, 'outline')
    await expect(page.getByRole('listbox')).toBeFocused()
    await select(page, 'and')
    await hover(page, words(page, 'd'))
    await check('toolbar')
    await page.keyboard.type('/')
    await expect(page.getByRole('option', { name: 'Quote' })).toBeVisible()
    await check('listbox')
    await run(page, 'palette')
    await check('dialog')
  })
}
