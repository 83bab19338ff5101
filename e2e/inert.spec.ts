import { strFromU8, unzipSync } from 'fflate'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { DIAGRAMS, FORMULAS, HTML, MARKDOWN, NAME, SCRIPT_URL, TAGS, WORD } from '../soak/markup.ts'
import { blockWith, callTool, exported, importFile, runCommand, tool } from '../soak/support.ts'
import { button, showDocuments } from './app-support.ts'
import { call, caretAfter, expect, open, paste, secondTab, select, test as base, textOf } from './support.ts'

/** Fails a test in which a page asks for anything from another origin, or runs what the policy had to stop. */
const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const seen = []
    const isForeign = (url) => url.origin !== new URL(baseURL).origin
    await context.route(isForeign, (route) => (seen.push(route.request().url()), route.abort()))
    await context.exposeFunction('violated', (what) => void seen.push(what))
    await context.addInitScript(() => {
      Object.defineProperty(window, 'ran', { set: () => window.violated('a script ran') })
      addEventListener('securitypolicyviolation', (event) =>
        window.violated(`${event.violatedDirective} ${event.blockedURI}`),
      )
    })
    await use(context)
    expect(seen).toEqual([])
  },
})

/** Looks through shadow roots too, for what could run or fetch later, such as on a click. */
async function expectInert(page) {
  const active = await page.locator('body *').evaluateAll((elements) =>
    elements.flatMap((element) => {
      const isActive = element.matches('script, iframe, object, embed, video, base, link, meta')
      const attributes = [...element.attributes].filter(
        ({ name, value }) =>
          name.startsWith('on') ||
          (/^(xlink:)?href$/.test(name) && !/^(#|\?doc=|https?:)/.test(value)) ||
          (/^(src|srcset|style|fill|stroke)$/.test(name) && /\.test\b|script:/.test(value)),
      )
      const hasAddress = element.localName === 'style' && element.textContent.includes('.test')
      return isActive || hasAddress || attributes.length > 0 ? element.outerHTML.slice(0, 300) : []
    }),
  )
  expect(active).toEqual([])
}

const partsOf = (zip) =>
  Object.values(unzipSync(zip))
    .map((part) => strFromU8(part))
    .join('\n')

async function readPdf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes) }).promise
  const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, at) => pdf.getPage(at + 1)))
  const items = await Promise.all(pages.map(async (page) => (await page.getTextContent()).items))
  const annotations = (await Promise.all(pages.map((page) => page.getAnnotations()))).flat()
  const facts = JSON.stringify([await pdf.getMetadata(), await pdf.getOutline(), annotations])
  return {
    text:
      items
        .flat()
        .map(({ str }) => str)
        .join('') + facts,
    annotations,
    hasScript: await pdf.hasJSActions(),
  }
}

async function expectInertExports(page) {
  await expectInert(page)
  const word = partsOf(await exported(page, 'docx'))
  expect(
    word.match(
      /Target="\s*(javascript|data):|<script|<image|(<w:instrText[^>]*>|w:instr=")[^<]*(INCLUDE|javascript)/gi,
    ),
  ).toBeNull()
  for (const [relationship] of word.matchAll(/<Relationship [^>]*External[^>]*>/g))
    expect(relationship).toContain('/hyperlink"')

  const { annotations, hasScript } = await readPdf(await exported(page, 'pdf'))
  expect(hasScript).toBe(false)
  for (const { unsafeUrl } of annotations) expect(unsafeUrl ?? 'https:').toMatch(/^https?:/)

  const [viewer, body] = [await page.context().newPage(), await exported(page, 'html')]
  await viewer.route('**/export.html', (route) => route.fulfill({ body, contentType: 'text/html' }))
  await viewer.goto('export.html')
  await expectInert(viewer)
}

const INPUTS = {
  'a Markdown file': (page) => importFile(page, 'a.md', MARKDOWN),
  'an HTML file': (page) => importFile(page, 'a.html', HTML),
  'a Word file': (page) => importFile(page, 'a.docx', WORD),
  'a paste': async (page) => {
    await paste(page, { 'text/html': HTML, 'text/plain': 'Body' })
    await expect(textOf(page)).toContainText('Body')
    await paste(page, { 'text/plain': MARKDOWN })
    await expect(textOf(page)).toContainText('Heading')
  },
}

for (const [name, input] of Object.entries(INPUTS)) {
  test(`markup in ${name} runs nothing and fetches nothing, in the app or its exports`, async ({ page }) => {
    await input(await open(page))
    await expect(textOf(page)).toContainText('<script>window.ran=1</script>')
    await textOf(page)
      .getByText('plain')
      .first()
      .click({ modifiers: ['Control'] })
    await expectInertExports(page)
  })
}

const DRAWINGS = {
  formulas: FORMULAS.map((source) => `$$\n${source}\n$$\n`),
  diagrams: DIAGRAMS.map((source) => `\`\`\`mermaid\n${source}\n\`\`\`\n`),
}

for (const [name, blocks] of Object.entries(DRAWINGS)) {
  test(`${name} run nothing and fetch nothing, in the app or its exports`, async ({ page }) => {
    await open(page, blocks.join('\n'))
    await expect(page.locator('stet-preview').locator('css=:scope > svg, :scope > .error')).toHaveCount(blocks.length)
    await expectInertExports(page)
  })
}

test('markup in names, comments, searches and tool calls stays text', async ({ page }) => {
  await open(page, `# ${NAME}\n\nOne two\n`)
  await runCommand(page, 'settings')
  await page.getByLabel('Your name').fill(NAME)
  await page.keyboard.press('Tab')
  await page.keyboard.press('Escape')
  const other = await secondTab(page)
  await select(page, 'One')
  await page.keyboard.press('Control+Alt+m')
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill(`${TAGS} [a](${SCRIPT_URL})`)
  await page.keyboard.press('Enter')

  const [blockId, agentName] = [await blockWith(page, 'two'), NAME]
  await tool(page, 'add_comment', { blockId, text: MARKDOWN, agentName })
  await tool(page, 'insert_block', { text: MARKDOWN, rationale: TAGS, agentName })
  const text = `[two](${SCRIPT_URL}) ![x](http://proposed.test/i) ${TAGS}`
  await tool(page, 'propose_edits', {
    edits: [{ op: 'replace', blockId, quote: 'two', text, reason: TAGS }],
    agentName,
  })
  await callTool(page, 'search_document', { query: TAGS })
  await callTool(page, 'reveal', { blockId: TAGS })
  await expect(importFile(page, `${TAGS}.bin`, 'x')).rejects.toThrow('cannot import')
  await expect(button(other, 'Accept')).toHaveCount(2)
  await expect(other.getByText(NAME).first()).toBeVisible()
  await expectInert(other)

  for (const command of ['timeline', 'history']) {
    await runCommand(page, command)
    await expect(page.getByRole('dialog')).toBeVisible()
    await expectInert(page)
    await page.keyboard.press('Escape')
  }
  await (await showDocuments(page)).getByRole('searchbox').or(page.getByRole('dialog').getByRole('combobox')).fill(TAGS)
  await expectInert(page)
  await button(page.getByRole('dialog'), 'Close').click()
  await button(page, 'Agent panel').click()
  await expect(page.getByRole('tabpanel')).toBeVisible()
  await expectInert(page)
})

test('exports hold no deleted text, comments or suggestions', async ({ page }) => {
  const markdown = [
    '# Kept secretA',
    'Kept *secretB*\nwords and [secretC](https://example.com/secretD) and [secretE][far] and ![secretF](secretG.png "secretH") end.',
    'secretI[^n]',
    '| Kept | Also |\n|-|-|\n| secretJ | cell |',
    '```js\nkept(secretK)\n```',
    '[far]: https://example.com/kept',
    '[^n]: Kept secretL',
  ]
  await open(page, `${markdown.join('\n\n')}\n`)
  await runCommand(page, 'history')
  await page.getByLabel('Save the present text as a version').fill('secretM')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  for (const words of [
    'secretA',
    'secretB',
    'secretC',
    'secretE',
    '\uFFFC',
    'secretI',
    'secretJ',
    'secretK',
    'secretL',
  ]) {
    await select(page, words)
    await page.keyboard.press('Backspace')
  }
  await caretAfter(page, 'end.')
  await page.keyboard.type(' secretN')
  await page.keyboard.press('Control+z')
  const blockId = await blockWith(page, 'words')
  await tool(page, 'add_comment', { blockId, text: 'secretO', agentName: 'secretP' })
  await tool(page, 'insert_block', { text: 'secretQ' })
  await button(page, 'Reject').click()
  await tool(page, 'propose_edits', {
    edits: [{ op: 'replace', blockId, quote: 'words', text: 'secretR', reason: 'secretS' }],
  })

  const exports = {
    md: await call(page, 'getMarkdown'),
    html: String(await exported(page, 'html')),
    docx: partsOf(await exported(page, 'docx')),
    pdf: (await readPdf(await exported(page, 'pdf'))).text,
  }
  for (const [format, text] of Object.entries(exports)) {
    expect(text, format).toContain('words')
    expect(text.match(/secret\w/g), format).toBeNull()
  }
})
