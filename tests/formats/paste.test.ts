import { describe, expect, it } from 'vitest'
import { blocksToHtml } from '../../src/formats/html/write.ts'
import { readClipboard } from '../../src/formats/paste.ts'
import { paragraph } from '../../src/model/block.ts'
import { markdownOf, textsOf } from './support.ts'

const EDITOR = '<div style="font-family: Menlo, monospace;white-space: pre;"><div>coloured</div></div>'

describe('pasting', () => {
  it.each([
    ['reads plain Markdown as blocks', { text: '# a\r\n\r\n- b\r\n- c' }, '# a\n\n- b\n- c'],
    [
      'keeps each line of other text as a paragraph',
      { text: '2 * 3\r\nis six\n\nindeed\n' },
      '2 * 3\n\nis six\n\nindeed',
    ],
    ['prefers HTML that has structure', { html: '<h2>a</h2>', text: '# a' }, '## a'],
    [
      'reads Markdown whose HTML is only its lines',
      { html: '<div># a</div><div>**b**</div>', text: '# a\n**b**' },
      '# a\n\n**b**',
    ],
    ['reads Markdown from a code editor', { html: EDITOR, text: '# a\n\nb' }, '# a\n\nb'],
    ['keeps code from a code editor as code', { html: EDITOR, text: 'if a:\r\n\tb\r\n' }, '```\nif a:\n\tb\n```'],
    [
      'believes an editor that names the language',
      { html: EDITOR, text: '# a\nb = 1', language: 'python' },
      '```python\n# a\nb = 1\n```',
    ],
    ['keeps code from a web page as code', { html: '<pre># a\nb</pre>', text: '# a\nb' }, '```\n# a\nb\n```'],
    ['falls back on the text when the HTML is empty', { html: '<meta charset=utf-8>', text: 'a' }, 'a'],
  ])('%s', async (_, clipboard, markdown) => {
    expect(markdownOf(await readClipboard(clipboard))).toBe(markdown)
  })

  it('keeps the spaces around a few words', async () => {
    expect(textsOf(await readClipboard({ text: ' a b ' }))).toEqual([' a b '])
    expect(textsOf(await readClipboard({ html: '<span style="color:red"> a b </span>', text: ' a b ' }))).toEqual([
      ' a b ',
    ])
  })

  it('keeps text that only looks like Markdown when it was copied in Stet', async () => {
    const clipboard = { html: blocksToHtml([paragraph('**a** `b`')]), text: '\\*\\*a\\*\\* \\`b\\`' }
    expect(textsOf(await readClipboard(clipboard))).toEqual(['**a** `b`'])
  })

  it('links an address in plain text', async () => {
    const { blocks } = await readClipboard({ text: 'See https://a.io/b.' })
    expect(blocks[0].runs[1]).toMatchObject({ text: 'https://a.io/b', marks: { link: { href: 'https://a.io/b' } } })
  })

  it('gives no blocks for an empty clipboard', async () => {
    expect((await readClipboard({})).blocks).toEqual([])
  })
})
