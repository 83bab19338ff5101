import { zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { formatOf, readFile, writeFile } from '../../src/formats/convert.ts'
import { LIMITS, Refusal } from '../../src/model/limits.ts'
import { fromMarkdown, markdownOf, png, pngUri } from './support.ts'

async function throughStet(text) {
  const read = await readFile('a.md', Buffer.from(text))
  const original = { source: read.source, ids: read.blocks.map(({ id }) => id) }
  return { read, text: Buffer.from((await writeFile('md', read, { original })).bytes).toString() }
}

describe('the format of a file', () => {
  it('follows its extension in any letter case', () => {
    const names = [
      'A.MD',
      'a.b.Markdown',
      'a.txt',
      'a.HTM',
      'a.Docx',
      'a.stet',
      'a.pdf',
      'md',
      'a.doc',
      'a.constructor',
    ]
    expect(names.map(formatOf)).toEqual([
      'md',
      'md',
      'txt',
      'html',
      'docx',
      'stet',
      'pdf',
      undefined,
      undefined,
      undefined,
    ])
  })
})

describe('a Markdown file with embedded images', () => {
  it('has them stored, and exports as the same bytes', async () => {
    const file = `\uFEFF* ![a](${pngUri(4, 2)})\r\n\r\n![b][ref]\r\n\r\n[ref]: <${pngUri(3, 3)}>`
    const { read, text } = await throughStet(file)
    expect([...read.images.values()].map(({ bytes }) => bytes)).toEqual([png(4, 2), png(3, 3)])
    expect(read.blocks[0].runs[0].marks.image.src).toMatch(/^stet:/)
    expect(text).toBe(file)
  })

  it('keeps an unusual spelling as it is', async () => {
    const file = `![a](${pngUri(4, 2).replace('image/png', 'image/PNG')})\n`
    const { read, text } = await throughStet(file)
    expect(read.images.size).toBe(0)
    expect(text).toBe(file)
  })

  it('opens when an image is the size of a photograph', async () => {
    const file = `![a](${pngUri(2000, 2000, 0)})\n`
    const { read, text } = await throughStet(file)
    expect(read.images.size).toBe(1)
    expect(text === file).toBe(true)
  })

  it('says when the bytes of a stored image are missing', async () => {
    const { losses } = await writeFile('md', { blocks: fromMarkdown('![a](stet:ab12)') })
    expect(losses).toEqual([expect.stringMatching(/not on this device/)])
  })
})

describe('reading a file', () => {
  it.each(['md', 'html', 'docx'])('gives back what was written as %s', async (format) => {
    const text = '# Title\n\n- **a**\n- b'
    const { bytes } = await writeFile(format, { blocks: fromMarkdown(text) })
    expect(markdownOf(await readFile(`a.${format.toUpperCase()}`, bytes))).toBe(text)
  })

  it.each([
    ['a.rtf', Buffer.from('{\\rtf1}'), /cannot import “a.rtf”/],
    ['a.md', png(4, 2), /binary/],
    ['a.html', Buffer.from('<p>caf\xE9', 'latin1'), /UTF-8/],
    ['a.html', Buffer.from('# Only\n\nMarkdown'), /not an HTML file/],
    ['a.docx', Buffer.from('text'), /not a Word file/],
    ['a.docx', new Uint8Array(), /not a Word file/],
    ['a.docx', zipSync({ 'xl/workbook.xml': Buffer.from('<workbook/>') }), /holds no Word document/],
    ['a.docx', zipSync({ 'word/document.xml': Buffer.from('<document><body>') }), /damaged: word\/document.xml/],
    ['a.docx', zipSync({ 'word/document.xml': Buffer.from('<document/>') }).subarray(0, 60), /cut short/],
    ['a.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /password or is in the old .doc format/],
    ['a.docx', { length: LIMITS.fileBytes + 1 }, /Too many bytes in the file/],
  ])('refuses a bad %s and names the cause (%#)', async (name, bytes, cause) => {
    const error = await readFile(name, bytes).catch((error) => error)
    expect(error).toBeInstanceOf(Refusal)
    expect(error.message).toMatch(cause)
  })

  it('refuses an archive by the size that it would unpack to', async () => {
    const zip = Buffer.from(zipSync({ 'word/document.xml': [new Uint8Array(500_000), { level: 0 }] }))
    const entry = zip.indexOf('PK\x01\x02', 0, 'latin1')
    zip.writeUInt16LE(8, entry + 10)
    zip.writeUInt32LE(LIMITS.unpackedBytes + 1, entry + 24)
    await expect(readFile('a.docx', zip)).rejects.toThrow(/Too many bytes when unpacked/)
  })
})
