import { button, choose, downloaded, idOf, leaving, listed, menu, review, showDocuments } from './app-support.ts'
import {
  call,
  caretAfter,
  editorOf,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  paragraphs,
  secondTab,
  test,
  textOf,
} from './support.ts'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

const drop = (page, name, text) =>
  textOf(page).evaluate(
    (target, [name, text]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    },
    [name, text],
  )

test('the list searches all documents, duplicates, trashes, restores and deletes', async ({ page }) => {
  await open(page)
  let dialog = await showDocuments(page)
  await expect(dialog).toContainText('Each browser keeps its own documents')
  await leaving(page, () => dialog.getByRole('button', { name: /^Meeting notes/ }).click())
  expect(await markdownOf(page)).toContain('## Decisions')
  await leaving(page, () => menu(page, 'New document'))
  await page.keyboard.type('Tides\nThe harbour dries out.')

  dialog = await showDocuments(page)
  await expect(listed(dialog)).toHaveText(['Tides', 'Meeting: [subject]'])
  await dialog.getByRole('searchbox').fill('HARBOUR')
  await expect(dialog.locator('li')).toHaveText([/Tides.*The harbour dries out/s])
  await dialog.getByRole('searchbox').clear()
  await button(dialog, 'Duplicate: Tides').click()
  await expect(listed(dialog)).toHaveText(['Tides (copy)', 'Tides', 'Meeting: [subject]'])

  await leaving(page, () => button(dialog, 'Move to trash: Tides').click())
  await expectMarkdown(page, 'Tides\n\nThe harbour dries out.\n')
  await button(dialog, 'Move to trash: Meeting: [subject]').click()
  await button(dialog, 'Trash (2)').click()
  await button(dialog, 'Restore: Tides').click()
  await button(dialog, 'Delete for ever: Meeting: [subject]').click()
  await button(page, 'Delete for ever').click()
  await expect(dialog).toContainText('The trash is empty')
  await button(dialog, 'All documents').click()
  await expect(listed(dialog)).toHaveText(['Tides (copy)', 'Tides'])
})

test('a document that was left straight after an edit is listed and found by its latest words', async ({ page }) => {
  await open(page, '# First title\n', 'hasty')
  await expect(listed(await showDocuments(page))).toHaveText(['First title'])
  await open(page, '# Second title\n\nZebra\n', 'hasty')
  await open(page, '# Never listed\n', 'hastier')
  const dialog = await showDocuments(await open(page))
  await expect(listed(dialog)).toHaveText(['Never listed', 'Second title'])
  await dialog.getByRole('searchbox').fill('zebra')
  await expect(listed(dialog)).toHaveText(['Second title'])
})

test('another tab is told when its document is trashed, and leaves it when it is deleted', async ({ page }) => {
  await open(page, 'Doomed\n')
  const other = await secondTab(page)
  await leaving(page, () => menu(page, 'Move to trash'))
  await expect(other.getByRole('alert')).toContainText('This document is in the trash.')
  const dialog = await showDocuments(page)
  await button(dialog, 'Trash (1)').click()
  await button(dialog, 'Empty the trash').click()
  await leaving(other, () => button(page, 'Delete for ever').click())
  expect(await markdownOf(await open(page))).toBe('')
  await expect(await showDocuments(page)).toContainText('No documents here yet')
})

test('a dropped file becomes a new document, and a bad one changes nothing', async ({ page }) => {
  await open(page, 'Mine\n')
  await drop(page, 'broken.stet', 'not a zip')
  await expect(page.getByText('broken.stet was not opened. This is not a .stet file.')).toBeVisible()
  expect(idOf(page)).toBe('test')
  await leaving(page, () => drop(page, 'notes.md', 'Notes\r\n=====\r\n'))
  await expectMarkdown(page, 'Notes\r\n=====\r\n')
  await expect(listed(await showDocuments(page))).toHaveText(['Notes', 'Mine'])
})

test('a version is named, compared word by word, and restored as one undo step', async ({ page }) => {
  await open(page, 'Ship on Friday.\n')
  await menu(page, 'Version history…')
  await page.getByLabel('Save the present text as a version').fill('Agreed')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: /^Agreed/ })).toBeVisible()
  await page.keyboard.press('Escape')
  await call(page, 'selectText', 'Friday')
  await page.keyboard.type('Monday')

  await menu(page, 'Version history…')
  await page.getByRole('button', { name: /^Agreed/ }).click()
  await expect(page.locator('stet-diff :is(del, ins)')).toHaveText(['Friday', 'Monday'])
  await button(page, 'Restore this version').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expectMarkdown(page, 'Ship on Friday.\n')
  await page.keyboard.press('ControlOrMeta+z')
  await expectMarkdown(page, 'Ship on Monday.\n')
})

test('a .stet file and a backup bring everything to another browser', async ({ page, browser, baseURL }) => {
  await open(page, 'An earlier draft\n')
  await page.evaluate(async (pixel) => {
    const html = `<h1>Plan</h1><p>Ship on Friday.</p><p><img alt="Dot" src="data:image/png;base64,${pixel}"></p>`
    await document.querySelector('stet-editor').importFile(new File([html], 'plan.html'))
  }, PIXEL)
  await review(page, 'Friday', 'Monday')
  const file = await downloaded(page, () => menu(page, 'Export', 'Stet file, with history'))
  const backup = await downloaded(page, () => menu(page, 'Export', 'Back up everything'))

  const expectAll = async (tab) => {
    await expectMarkdown(tab, await markdownOf(page))
    await expect(tab.getByText('Is this right?').first()).toBeVisible()
    await expect(button(tab, 'Accept')).toHaveCount(1)
    await expect(tab.getByRole('img', { name: 'Dot' })).toHaveJSProperty('naturalWidth', 1)
    await menu(tab, 'Version history…')
    await expect(tab.getByRole('button', { name: /Before import/ })).toBeVisible()
  }
  const first = await open(await browser.newPage({ baseURL }), undefined, 'elsewhere')
  await leaving(first, () => choose(first, () => menu(first, 'Open a file…'), file))
  await expectAll(first)
  await first.close()

  const second = await open(await browser.newPage({ baseURL }))
  const dialog = await showDocuments(second)
  await choose(second, () => button(dialog, 'Restore a backup').click(), backup)
  await expect(dialog).toContainText('Restored 1 document.')
  await second.keyboard.press('Escape')
  await expectAll(second)
  await second.close()
})

test('restoring a backup leaves newer work, and adds the older text to the history', async ({ page }) => {
  await open(page, 'Old\n')
  const backup = await downloaded(page, () => menu(page, 'Export', 'Back up everything'))
  await caretAfter(page, 'Old')
  await page.keyboard.type(' and new')
  const dialog = await showDocuments(page)
  await choose(page, () => button(dialog, 'Restore a backup').click(), backup)
  await expect(dialog).toContainText('1 was here already')
  await page.reload()
  await expectMarkdown(page, 'Old and new\n')
  await menu(page, 'Version history…')
  await page.getByRole('button', { name: /^From a backup/ }).click()
  await expect(page.locator('stet-diff ins')).toHaveText(' and new')
})

for (const hasWorkers of [true, false]) {
  test(`Word, HTML and .stet files keep text and images ${hasWorkers ? 'through' : 'without'} a worker`, async ({
    page,
  }) => {
    if (!hasWorkers) await page.addInitScript(() => delete window.Worker)
    const started = []
    page.on('worker', (worker) => started.push(worker))
    const markdown = `![Dot](data:image/png;base64,${PIXEL})\n\n${paragraphs(450)}`
    await open(page, markdown)
    for (const format of ['docx', 'html', 'stet']) {
      await editorOf(page).evaluate(async (editor, format) => {
        const file = new File([await editor.exportAs(format)], `a.${format}`)
        await editor.setMarkdown('Gone')
        await editor.importFile(file)
      }, format)
      expect(await markdownOf(page)).toBe(markdown)
    }
    expect(started.length >= 5).toBe(hasWorkers)
  })
}
