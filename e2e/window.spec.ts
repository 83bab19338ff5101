import {
  call,
  caretAfter,
  caretBefore,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  paragraphs,
  secondTab,
  test,
  textOf,
} from './support.ts'

const COUNT = 5000
const LONG = paragraphs(COUNT)
const line = (page, n) => textOf(page).getByText(`Paragraph ${n}.`, { exact: true })
const gapOnScreen = (page) =>
  page
    .locator('.stet-gap')
    .evaluateAll((gaps) =>
      gaps.map((gap) => gap.getBoundingClientRect()).some(({ top, bottom }) => bottom > 0 && top < innerHeight),
    )

test.beforeEach(({ page }) => open(page, LONG))

test('only the blocks near the screen are drawn, wherever it is scrolled to', async ({ page }) => {
  for (const share of [0.5, 0.1, 1, 0]) {
    await page.evaluate((share) => scrollTo(0, share * document.documentElement.scrollHeight), share)
    await expect.poll(() => gapOnScreen(page)).toBe(false)
    expect(await page.locator('stet-block').count()).toBeLessThan(120)
  }
  await expect(line(page, 0)).toBeInViewport()
})

test('scrolling moves the text by exactly what was scrolled, and keeps its elements', async ({ page }) => {
  await caretAfter(page, 'Paragraph 2500.')
  const drift = await page.evaluate(async () => {
    let worst = 0
    for (const by of [...Array(20).fill(-200), ...Array(40).fill(200)]) {
      const block = document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest('stet-block')
      const before = block.getBoundingClientRect().top
      scrollBy(0, by)
      await new Promise(requestAnimationFrame)
      worst = Math.max(worst, block.isConnected ? Math.abs(block.getBoundingClientRect().top - before + by) : Infinity)
    }
    return worst
  })
  expect(drift).toBeLessThan(2)
})

test('a key typed while the caret is scrolled away lands at the caret, which comes back', async ({ page }) => {
  await caretAfter(page, 'Paragraph 10.')
  await page.evaluate(() => scrollTo(0, 100_000))
  await expect.poll(() => gapOnScreen(page)).toBe(false)
  await page.keyboard.type('!')
  await expect(textOf(page).getByText('Paragraph 10.!')).toBeInViewport()
})

test('arrow keys never jump a gap', async ({ page }) => {
  await caretBefore(page, 'Paragraph 100.')
  for (let count = 0; count < 80; count++) await page.keyboard.press('ArrowDown')
  await page.keyboard.type('>>')
  await expect(textOf(page).getByText('>>Paragraph 180.')).toBeInViewport()
})

test('a selection across a gap is deleted whole', async ({ page }) => {
  await caretBefore(page, 'Paragraph 2.')
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight))
  await line(page, COUNT - 2).click({ modifiers: ['Shift'], position: { x: 0, y: 10 } })
  await page.keyboard.press('Backspace')
  await expectMarkdown(page, [0, 1, COUNT - 2, COUNT - 1].map((n) => `Paragraph ${n}.\n`).join('\n'))
})

test('select all, cut, paste and undo cover every block', async ({ page }) => {
  await caretAfter(page, 'Paragraph 2500.')
  for (const key of ['a', 'x']) await page.keyboard.press(`Control+${key}`)
  await expectMarkdown(page, '')
  await page.keyboard.press('Control+v')
  await expectMarkdown(page, LONG)
  await expect(line(page, COUNT - 1)).toBeInViewport()
  for (const key of ['z', 'z', 'Home']) await page.keyboard.press(`Control+${key}`)
  await expectMarkdown(page, LONG)
  await expect(line(page, 0)).toBeInViewport()
})

test("another tab's edits above the screen do not move it", async ({ page }) => {
  const other = await secondTab(page)
  await caretAfter(page, 'Paragraph 2500.')
  const { y } = await line(page, 2500).boundingBox()
  await caretAfter(other, 'Paragraph 5.')
  for (let count = 0; count < 5; count++) await other.keyboard.type('\nnew')
  await expect.poll(async () => (await markdownOf(page)).match(/new/g)?.length).toBe(5)
  expect(Math.abs((await line(page, 2500).boundingBox()).y - y)).toBeLessThan(2)
})

test('the document reopens where it was left, and with #top at its start', async ({ page }) => {
  await caretAfter(page, 'Paragraph 2500.')
  await call(page, 'saved')
  await page.reload()
  await expect(line(page, 2500)).toBeInViewport()
  await page.goto('about:blank')
  await page.goto('?doc=test#top')
  await expect(line(page, 0)).toBeInViewport()
})

test('printing draws every block', async ({ page }) => {
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')))
  await expect(page.locator('stet-block')).toHaveCount(COUNT)
  await page.evaluate(() => dispatchEvent(new Event('afterprint')))
  expect(await page.locator('stet-block').count()).toBeLessThan(120)
})
