import { readFile } from 'node:fs/promises'
import * as fc from 'fast-check'
import { LineBreaker } from 'linebreak'
import { describe, expect, it } from 'vitest'
import { FONT_FILES } from '../../src/formats/pdf/assets.ts'
import { typeset } from '../../src/formats/pdf/engine.ts'
import { exporterOn } from '../../src/formats/pdf/exporter.ts'
import { defaultPdfSettings } from '../../src/formats/pdf/settings.ts'
import { breaksIn } from '../../src/formats/pdf/text/breaks.ts'
import { Fonts } from '../../src/formats/pdf/text/fonts.ts'
import { Shaper } from '../../src/formats/pdf/text/shaper.ts'
import { blocksOf, print } from './print.ts'
import { A4, hasProgram, runOn, squeezed, strayText } from './support.ts'

const SAMPLES = {
  Latin: 'The office’s affluent AVAST crew -> “To Wye”',
  Greek: 'Η γρήγορη καφέ αλεπού',
  Cyrillic: 'Съешь же ещё этих мягких булок',
  Vietnamese: 'Tiếng Việt có nhiều dấu thanh',
  'Vietnamese with separate accents': 'Tiếng Việt'.normalize('NFD'),
  Chinese: '春天来了，港口开工。',
  'Traditional Chinese': '這個國家的學會',
  Japanese: '港の拡張工事、ｶﾀｶﾅ、𠮷田さん',
  Korean: '항구 확장 공사는 시작됩니다',
  Arabic: 'صباح الخير ولا سلام',
  Persian: 'پژوهش گسترده چای',
  Hebrew: 'שלום עולם',
  Thai: 'น้ำลึกที่ท่าเทียบเรือ',
  Devanagari: 'हिन्दी में क्षत्रिय और किताब',
  emoji: 'Done 👩‍🔬 👍🏽 🇳🇴 ❤️',
  symbols: '∀x ∈ ℝ ☐ ⌘ ├─ ★',
}

const readFont = (file) => readFile(new URL(FONT_FILES[file]))
const exporterWith = (read) => exporterOn(async (preparing) => typeset(await preparing(), read), defaultPdfSettings)

async function shape(text, rtl = false, joining = undefined) {
  const fonts = new Fonts(readFont)
  fonts.need(text, 'sans', () => 'simplified')
  await fonts.load()
  return new Shaper(fonts).typeface('sans', 'simplified').shape(text, rtl, joining)
}
const outlinesOf = ({ glyphs }) => glyphs.flatMap(({ components }) => components.map(({ id }) => id))

describe('text in any script', () => {
  it.each(Object.entries(SAMPLES))('reads back exactly in %s, plain and bold, with no box', async (_, sample) => {
    const { lines, losses } = await print(`${sample}\n\n**${sample}**`)
    expect(lines).toEqual([sample, sample])
    expect(losses).toEqual([])
  })

  it.skipIf(!hasProgram('pdftotext'))('reads back exactly in Poppler too', async () => {
    const { bytes } = await print(Object.values(SAMPLES).join('\n\n'))
    const { stdout, stderr } = runOn(bytes, 'pdftotext', 'FILE', '-')
    const lines = stdout.replace(/[\u202A-\u202E]/g, '').split('\n')
    expect(lines).toEqual(expect.arrayContaining(Object.values(SAMPLES)))
    expect(stderr).toBe('')
  })

  it('keeps the reading order of a line that mixes directions', async () => {
    for (const line of ['English, 中文, עברית and ไทย, العربية or हिन्दी 🙂', 'شركة Norsteel تعمل منذ 2027 هنا']) {
      expect(squeezed((await print(line)).text)).toBe(squeezed(line))
    }
  })

  it('runs Arabic from the right margin, with its bullet on the right', async () => {
    const { body } = (await print('- صباح **الخير**\n\nPlain English.')).pages[0]
    const find = (text) => body.find((item) => item.text.includes(text))
    expect(find('•').x).toBeGreaterThan(A4.right - 20)
    expect(find('صباح').x).toBeLessThan(find('•').x)
    expect(find('الخير').x).toBeLessThan(find('صباح').x)
    expect(find('Plain').x).toBe(A4.left)
  })

  it('joins Arabic letters, across a change of style too', async () => {
    const [alone, joined] = [outlinesOf(await shape('ع', true)), outlinesOf(await shape('ععع', true))]
    expect(new Set([...alone, ...joined]).size).toBe(4)
    expect(outlinesOf(await shape('ع', true, { before: true, after: true }))).toEqual([joined[1]])
  })

  it('kerns Latin, and draws a ligature or an emoji sequence as one shape', async () => {
    expect((await shape('AV')).width).toBeLessThan((await shape('A')).width + (await shape('V')).width)
    expect(outlinesOf(await shape('->'))).toHaveLength(1)
    expect((await shape('👩‍🔬')).width).toBe((await shape('👩')).width)
  })

  it.each([
    ['sans', /^[a-zA-Z ,.;!?'"‘’“”]{1,12}$/],
    ['sansBoldItalic', /^[afilAVTxX ,.;!?'"‘’“”]{1,8}$/],
    // Shaped whole, a backtick after a capital is raised, which code is better without.
    ['mono', /^[ -_a-~]{1,12}$/],
  ])('shapes %s a pair at a time just as HarfBuzz shapes the whole word', async (variant, pattern) => {
    const fonts = new Fonts(readFont)
    fonts.need('“”', variant, () => 'simplified')
    await fonts.load()
    const typeface = new Shaper(fonts).typeface(variant, 'simplified')
    const whole = (text) => typeface.shape(text, false, { before: false, after: false }).glyphs
    const summary = (glyphs) => glyphs.map(({ outline, advance }) => `${outline} ${advance}`)
    const isSame = (texts) =>
      texts.forEach((text) => expect(summary(typeface.shape(text).glyphs), text).toEqual(summary(whole(text))))
    await fc.assert(fc.property(fc.array(fc.stringMatching(pattern), { minLength: 40 }), isSame))
  })

  it('breaks lines where Unicode’s rules do', async () => {
    const unit = fc.constantFrom(...'aaaZZ    ,,..-/()“”"1$%!\n\u00A0\u200Bé中。א—')
    const breaksAgree = (text) => {
      const expected = new Uint8Array(text.length + 1)
      for (let breaker = new LineBreaker(text), next; (next = breaker.nextBreak());)
        expected[next.position] = next.required ? 2 : 1
      expect(breaksIn(text), text).toEqual(expected)
    }
    await fc.assert(
      fc.property(fc.array(fc.string({ unit, minLength: 1, maxLength: 30 }), { minLength: 40 }), (texts) =>
        texts.forEach(breaksAgree),
      ),
    )
  })

  it('breaks Thai between words, and starts no Chinese line with a comma', async () => {
    const thai = await print('ประเทศไทย'.repeat(40))
    expect(thai.lines.length).toBeGreaterThan(2)
    for (const line of thai.lines) expect(line).toMatch(/^(ประเทศ|ไทย)+$/)
    const chinese = await print('春天来，'.repeat(30) + '好' + '春天来，'.repeat(60))
    expect(chinese.lines.filter((line) => line.startsWith('，'))).toEqual([])
    expect(strayText([...thai.pages, ...chinese.pages])).toEqual([])
  })

  it('shows a character that no font has as a box, and reports it', async () => {
    const { text, losses } = await print('Before ሀ after')
    expect(text).toBe('Before ሀ after')
    expect(losses).toEqual(['Characters that no font has are printed as boxes: ሀ (U+1200).'])
    const [{ face, id }] = (await shape('ሀ')).glyphs[0].components
    expect(face.font.glyphExtents(id).width).toBeGreaterThan(300)
  })
})

describe('fonts', () => {
  it('are read only when the text needs them', async () => {
    const read = []
    const { exportPdf } = exporterWith((file) => (read.push(file), readFont(file)))
    await exportPdf({ blocks: blocksOf('Plain “text”, ελληνικά') })
    expect(read).toEqual(['sans'])
    await exportPdf({ blocks: blocksOf('שלום `code`') })
    expect(read).toEqual(['sans', 'mono', 'hebrew'])
  })

  it('are subset', async () => {
    expect((await print('春天来了 **港の** `x`')).bytes.length).toBeLessThan(15_000)
  })

  it.each([
    ['is missing', () => Promise.reject(new Error('the server answered 404')), /“thai”.*404/],
    [
      'is a web page',
      async () => new TextEncoder().encode('<!doctype html><title>Not found</title>'),
      /“thai”.*not a font/,
    ],
  ])('stop the export with the cause when one %s, and are tried again next time', async (_, fail, message) => {
    let isBroken = true
    const { exportPdf } = exporterWith((file) => (isBroken && file === 'thai' ? fail() : readFont(file)))
    const manuscript = { blocks: blocksOf('ไทย') }
    await expect(exportPdf(manuscript)).rejects.toThrow(message)
    isBroken = false
    expect((await exportPdf(manuscript)).losses).toEqual([])
  })
})
