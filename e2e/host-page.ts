import { expect } from '@playwright/test'

/** Someone else's page, with two editors and no script yet. */
export const HOST_PAGE = `<!doctype html>
<title>Host</title>
<link rel="icon" href="data:," />
<style>#one { --stet-ink: navy }</style>
<div id="host">
  <h1>Host</h1><p>Text <a href="#">link</a> <code>code</code> <mark>mark</mark></p><ul><li>Item</li></ul>
  <button>Button</button><input /><table><tr><td>Cell</td></tr></table><div class="ProseMirror">Own editor</div>
</div>
<stet-editor id="one" doc="one"></stet-editor>
<stet-editor id="two" doc="two"></stet-editor>
`

/** Types in one editor of the host page, and exports from the other in each way that loads more code or files. */
export async function expectWorkingEditor(page) {
  const problems = []
  page.on('response', (response) => response.status() >= 400 && problems.push(response.url()))
  page.on('pageerror', (error) => problems.push(error.message))
  await page.evaluate(() => customElements.whenDefined('stet-editor').then(() => undefined))
  const [one, two] = [page.locator('#one'), page.locator('#two')]
  const second = '# Second 春\n\n$x^2$\n\n```js\nlet a\n```\n\n```mermaid\ngraph LR; A-->B\n```\n'
  await two.evaluate((editor, text) => editor.setMarkdown(text), second)
  await one.locator('[contenteditable="true"]').click()
  await page.keyboard.type('typed')
  expect(await one.evaluate((editor) => editor.getMarkdown())).toBe('typed\n')
  expect(await two.evaluate((editor) => editor.getMarkdown())).toBe(second)
  const exported = (format) => two.evaluate(async (editor, format) => (await editor.exportAs(format)).text(), format)
  expect(await exported('pdf')).toMatch(/^%PDF-[^]*%%EOF/)
  await expect(page.locator('stet-notices .error')).toHaveCount(0)
  expect(await exported('docx')).toContain('word/document.xml')
  expect(problems).toEqual([])
}
