import { readFile } from 'node:fs/promises'
import { expect, ready } from './support.ts'

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const status = (page) => page.locator('[role="status"]')
export const idOf = (page) => new URL(page.url()).searchParams.get('doc')

/** Picks an item of the header's menu, through any submenu. */
export async function menu(page, ...path) {
  await button(page, 'Menu').click()
  for (const name of path) await page.getByRole('menu').last().getByText(name, { exact: true }).click()
}

export async function showDocuments(page) {
  await button(page, 'Documents').click()
  const dialog = page.getByRole('dialog', { name: 'Documents' })
  await expect(dialog).toBeVisible()
  return dialog
}

export const listed = (dialog) => dialog.locator('li strong')

/** Waits until `act` has led to another document, and that takes input. */
export async function leaving(page, act) {
  const from = idOf(page)
  await act()
  await expect(page.locator('stet-editor')).not.toHaveAttribute('doc', from)
  await ready(page)
}

/** The file that `act` downloads, in the form that a file chooser takes. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()])
  const buffer = await readFile(await download.path())
  return { name: download.suggestedFilename(), mimeType: 'application/octet-stream', buffer }
}

export async function choose(page, act, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), act()])
  await chooser.setFiles(files)
}

/** Makes every write to IndexedDB fail as on a full disk, until the returned function is called. */
export async function fillDisk(page) {
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError')
    }
  })
  return () => page.evaluate(() => void (IDBObjectStore.prototype.put = window.put))
}

/** A comment and a suggestion on the first block, made by an agent. */
export async function review(page, quote, text) {
  const tool = async (name, input) => (await page.webmcp.callTool(name, input)).content[0].text
  await expect.poll(async () => (await page.webmcp.tools()).map(({ name }) => name)).toContain('propose_edits')
  const [, blockId] = /\[(b\w+)\]/.exec(await tool('search_document', { query: quote }))
  await tool('add_comment', { blockId, text: 'Is this right?' })
  await tool('propose_edits', { edits: [{ op: 'replace', blockId, quote, text, reason: 'Clearer' }] })
}
