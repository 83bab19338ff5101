import { describe, expect, it } from 'vitest'
import { highlight } from '../../src/formats/render/highlight.ts'
import { languageOf, LANGUAGES } from '../../src/formats/render/languages.ts'
import { renderMath } from '../../src/formats/render/math.ts'

describe('maths', () => {
  it('is an SVG of paths, sized in em and labelled with its source', () => {
    const { svg, height, depth } = renderMath('\\frac{a}{b} < "c"', true)
    expect(svg).toMatch(/^<svg[^>]* aria-label="\\frac\{a\}\{b\} &lt; &quot;c&quot;"[^>]*>.*<path/s)
    expect(height).toBeGreaterThan(renderMath('\\frac{a}{b}', false).height)
    expect(depth).toBeGreaterThan(0.5)
  })

  it('says what is wrong with bad TeX, and with a macro that never ends', () => {
    expect(renderMath('\\frac{a', false).error).toBe('Missing close brace')
    expect(renderMath('\\def\\a{\\a\\a}\\a', false).error).toBeTruthy()
  })

  it('makes no link and loads nothing', () => {
    for (const tex of ['\\href{https://example.com}{x}', '\\require{html}', '\\style{color:red}{x}']) {
      expect(renderMath(tex, false).error).toMatch(/Undefined control sequence/)
    }
    const { svg } = renderMath(
      '\\mmlToken{mi}[href="https://example.com" style="fill:url(x)" mathcolor="url(y)"]{x}',
      false,
    )
    expect(svg.replace(/aria-label="[^"]*"/, '')).not.toMatch(/href|url\(|<a/)
  })

  it('keeps the macros of one formula from the next', () => {
    expect(renderMath('\\newcommand{\\port}{p}\\port', false).error).toBeUndefined()
    expect(renderMath('\\port', false).error).toBeTruthy()
  })

  it('sets an equation number beside the formula', () => {
    expect(renderMath('x \\tag{1}', true).width).toSatisfy((width) => width > 3 && width < 5)
  })
})

describe('highlighting', () => {
  it('gives the offsets of tokens in the source', async () => {
    const code = 'const a = "<x>&" // hi\nclass B {}'
    const tokens = (await highlight(code, 'JS title="a"')).map(({ from, to, kind }) => [kind, code.slice(from, to)])
    expect(tokens).toEqual([
      ['keyword', 'const'],
      ['string', '"<x>&"'],
      ['comment', '// hi'],
      ['keyword', 'class'],
      ['type', 'B'],
    ])
  })

  it('has a grammar for each language of the picker, and leaves others plain', async () => {
    const code = '$ ls\n+ "one" 1 // two\n# three\n<a b="c">\n\\d{e} select if'
    for (const { id } of LANGUAGES) expect((await highlight(code, id)).length > 0, id).toBe(id !== 'mermaid')
    expect([languageOf('rust,ignore'), languageOf('constructor'), await highlight(code, 'nothing')]).toEqual([
      'rust',
      undefined,
      [],
    ])
  })
})
