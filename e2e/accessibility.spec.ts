import AxeBuilder from '@axe-core/playwright'
import { button, fillDisk, idOf, leaving, listed, menu, review, showDocuments, status } from './app-support.ts'
import { call, expect, open, paragraphs, test, textOf } from './support.ts'

const SAMPLE = `# Plan

Ship on Friday, with a [link](https://example.com), \`code\` and a note.[^a]

## Parts

- [ ] A to-do
- A point

> [!NOTE]
> A callout

| A | B |
| - | - |
| 1 | 2 |

\`\`\`js
const answer = 'yes'
\`\`\`

[^a]: The note.
`

/** `within` spares checking the page again behind a dialog or panel. */
async function expectNoViolations(page, view, within) {
  await page
    .locator(within ?? 'main')
    .first()
    .waitFor()
  const axe = new AxeBuilder({ page }).setLegacyMode()
  const { violations } = await (within ? axe.include(within) : axe).analyze()
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.flat().join(' ')}`))
  expect.soft(found, view).toEqual([])
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), view).toBeLessThan(1)
}

/** Commands, and what each shows. */
const PANELS = [
  ['replace', 'stet-find-bar'],
  ['palette', 'dialog'],
  ['shortcuts', 'dialog'],
  ['timeline', 'dialog'],
  ['pdf-options', 'dialog'],
  ['share', '.stet-popover:has(stet-share-panel)'],
  ['outline', 'stet-outline'],
]

const LOOKS = [
  { colorScheme: 'light', viewport: { width: 1440, height: 900 } },
  { colorScheme: 'dark', viewport: { width: 1440, height: 900 } },
  { colorScheme: 'dark', viewport: { width: 390, height: 844 }, hasTouch: true },
]

for (const look of LOOKS) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} px`, () => {
    test.use(look)

    test('axe finds no violation in any main view, and nothing is wider than the window', async ({ page }) => {
      const inDialog = async (view, shown, show) => {
        await show()
        await page.locator(shown).first().waitFor()
        await expectNoViolations(page, view, 'dialog')
        await page.keyboard.press('Escape')
      }
      await open(page, 'An earlier draft\n')
      await call(page, 'setMarkdown', SAMPLE)
      await review(page, 'Friday', 'Monday')
      await fillDisk(page).then(async (makeRoom) => {
        await call(page, 'selectText', 'A point')
        await page.keyboard.type('An item')
        await expect(page.getByRole('alert')).toBeVisible()
        await expectNoViolations(page, 'the text, under review and not saved')
        await makeRoom()
        await call(page, 'saved')
      })
      await button(page, 'Menu').click()
      await expectNoViolations(page, 'the menu', '[role="menu"]')
      await page.keyboard.press('Escape')
      await inDialog('the list', 'stet-documents li', () => showDocuments(page))
      await inDialog('the history', 'stet-diff ins', () => menu(page, 'Version history…'))
      await inDialog('the settings', 'dialog form', () => menu(page, 'Settings…'))
      for (const [command, shown] of PANELS) {
        await page.locator('stet-app').evaluate((app, id) => app.run(id), command)
        await expectNoViolations(page, command, shown)
        await page.keyboard.press('Escape')
      }
      await button(page, 'Agent panel').click()
      await expectNoViolations(page, 'the agent panel', '.stet-drawer')
    })
  })
}

test('the keyboard alone starts a document and comes back through the list', async ({ page }) => {
  await open(page)
  await page.keyboard.type('First')
  await button(page, 'Menu').press('Enter')
  await expect(page.getByRole('menuitem', { name: 'New document' })).toBeFocused()
  await leaving(page, () => page.keyboard.press('Enter'))
  await expect(textOf(page)).toBeFocused()
  await page.keyboard.type('Second')
  await expect(status(page)).toHaveText('Saved')
  await page.locator('stet-facts').waitFor()

  await page.keyboard.press('ControlOrMeta+o')
  await expect(page.getByRole('searchbox')).toBeFocused()
  await page.keyboard.type('first')
  await expect(listed(page.getByRole('dialog'))).toHaveText(['First'])
  await leaving(page, () => page.keyboard.press('Enter'))
  expect(idOf(page)).toBe('test')
  await expect(textOf(page)).toBeFocused()
})

test('a setting draws all of a long document, after a reload too', async ({ page }) => {
  const middle = textOf(page).getByText('Paragraph 300.', { exact: true })
  await open(page, paragraphs(500))
  await expect(middle).toHaveCount(0)
  await menu(page, 'Settings…')
  await page.getByLabel('Draw the whole document').check()
  await expect(middle).toHaveCount(1)
  await page.reload()
  await expect(middle).toHaveCount(1)
})
