import { test as base, expect } from '@playwright/test'

export { expect }

/** As Playwright's, but an uncaught error in any page fails the test. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors = []
    context.on('weberror', (error) => errors.push(error.error().stack))
    await use(context)
    expect(errors).toEqual([])
  },
})

export const editorOf = (page) => page.locator('stet-editor')
export const textOf = (page) => page.locator('stet-editor [contenteditable="true"]')

/** Calls a method of the page's editor. */
export const call = (page, method, ...args) =>
  editorOf(page).evaluate((editor, [name, values]) => editor[name](...values), [method, args])

export async function ready(page) {
  await editorOf(page).evaluate((editor) => editor.ready)
  return page
}

/** Opens a document, and with `markdown` replaces its content. */
export async function open(page, markdown, id = 'test') {
  await page.goto(`?doc=${id}`)
  await ready(page)
  if (markdown !== undefined) await call(page, 'setMarkdown', markdown)
  return page
}

/** Another tab on the same document. */
export const secondTab = async (page, id = 'test') => open(await page.context().newPage(), undefined, id)

export const markdownOf = (page) => call(page, 'getMarkdown')
export const expectMarkdown = (page, markdown) => expect.poll(() => markdownOf(page)).toBe(markdown)

export async function select(page, words) {
  expect(await call(page, 'selectText', words)).toBe(true)
}

export async function caretAfter(page, words) {
  await select(page, words)
  await page.keyboard.press('ArrowRight')
}

export async function caretBefore(page, words) {
  await select(page, words)
  await page.keyboard.press('ArrowLeft')
}

/** Pastes as the browser would, from `{ 'text/plain': …, 'text/html': … }`. */
export const paste = (page, flavours) =>
  textOf(page).evaluate((text, flavours) => {
    const clipboardData = new DataTransfer()
    for (const [type, data] of Object.entries(flavours)) clipboardData.setData(type, data)
    text.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  }, flavours)

export const paragraphs = (count) => Array.from({ length: count }, (_, n) => `Paragraph ${n}.`).join('\n\n') + '\n'
