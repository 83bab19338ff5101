import { call, caretAfter, caretBefore, expect, expectMarkdown, open, secondTab, test, textOf } from './support.ts'

async function compose(page) {
  const cdp = await page.context().newCDPSession(page)
  return {
    update: (text) =>
      cdp.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length }),
    commit: (text) => cdp.send('Input.insertText', { text }),
    freeze: (state) => cdp.send('Page.setWebLifecycleState', { state }),
  }
}

test("a composition survives another tab's edits, also in its own paragraph", async ({ page }) => {
  await open(page, 'one two\n\nthree\n')
  const other = await secondTab(page)
  await caretAfter(page, 'one')
  const ime = await compose(page)
  await ime.update('に')
  await caretAfter(other, 'three')
  await other.keyboard.type('x')
  await expect(textOf(page)).toContainText('threex')
  await ime.update('にほ')
  await expectMarkdown(other, 'oneにほ two\n\nthreex\n')
  await caretBefore(other, 'one')
  await other.keyboard.type('x')
  await expectMarkdown(page, 'xoneにほ two\n\nthreex\n')
  await ime.update('にほん')
  await ime.commit('日本')
  await page.keyboard.type('!')
  for (const tab of [page, other]) {
    await expectMarkdown(tab, 'xone日本! two\n\nthreex\n')
    await expect(tab.locator('.stet-content').first()).toHaveText('xone日本! two')
  }
})

test("undo leaves another tab's words", async ({ page }) => {
  await open(page)
  const other = await secondTab(page)
  await textOf(page).click()
  await page.keyboard.insertText('red blue')
  await expectMarkdown(other, 'red blue\n')
  await caretBefore(other, 'blue')
  await other.keyboard.insertText('green ')
  await expectMarkdown(page, 'red green blue\n')
  await page.keyboard.press('Control+z')
  await expectMarkdown(other, 'green\n')
  await page.keyboard.press('Control+Shift+z')
  await expectMarkdown(other, 'red green blue\n')
})

test('two tabs type in different cells of one row', async ({ page }) => {
  await open(page, '| a | b |\n| - | - |\n| c | d |\n')
  const other = await secondTab(page)
  await Promise.all([caretAfter(page, 'c'), caretAfter(other, 'd')])
  await Promise.all([page.keyboard.type('111'), other.keyboard.type('222')])
  for (const tab of [page, other]) await expectMarkdown(tab, '| a | b |\n| - | - |\n| c111 | d222 |\n')
})

test('a frozen tab catches up when it wakes', async ({ page }) => {
  await open(page, 'start\n')
  const other = await secondTab(page)
  const { freeze } = await compose(other)
  await freeze('frozen')
  await caretAfter(page, 'start')
  await page.keyboard.type(' and more')
  await freeze('active')
  await expect(textOf(other)).toContainText('start and more')
})

test('a closed tab takes its caret along', async ({ page }) => {
  await open(page, 'start\n')
  const other = await secondTab(page)
  await caretAfter(other, 'start')
  await expect(page.locator('.stet-caret')).toHaveCount(1)
  await other.close()
  await expect(page.locator('.stet-caret')).toHaveCount(0)
})

test('closing the tab straight after a key loses nothing', async ({ page, context }) => {
  await open(page, 'x\n')
  await call(page, 'saved')
  await page.close()
  for (const letter of 'abcde') {
    const tab = await open(await context.newPage())
    await textOf(tab).click()
    await tab.keyboard.press('Control+End')
    await tab.keyboard.type(letter)
    await tab.close()
  }
  await expectMarkdown(await open(await context.newPage()), 'xabcde\n')
})
