import { expect, it } from 'vitest'
import { readFile, writeFile } from '../../src/formats/convert.ts'
import { textOf } from '../../src/model/inline.ts'

const MARKDOWN = 'See [the chart][c].<!-- wrong? -->\n\n<!-- ask Ada -->\n\n[c]: https://example.com/c "Chart"\n'

it.each(['html', 'docx'])('leaves HTML comments and link definitions out of %s, and keeps the link', async (format) => {
  const { blocks } = await readFile('a.md', new TextEncoder().encode(MARKDOWN))
  const { bytes, losses } = await writeFile(format, { blocks })
  const back = (await readFile(`a.${format}`, bytes)).blocks
  expect(back.map(({ runs }) => textOf(runs))).toEqual(['See the chart.'])
  expect(back[0].runs[1].marks.link.href).toBe('https://example.com/c')
  expect(losses.join()).toContain('HTML comments were left out')
})

it('gives readers the words of an HTML block without its tags, and leaves other inline HTML alone', async () => {
  const file = '<table class="a>b"><tr>\n<td><b>Web</b>site</td><td>Docs</td>\n</tr></table>\n\n<T> is a type.\n'
  const { bytes, losses } = await writeFile('html', await readFile('a.md', new TextEncoder().encode(file)))
  const back = (await readFile('a.html', bytes)).blocks
  expect(back.map(({ runs }) => textOf(runs))).toEqual(['Website Docs', '<T> is a type.'])
  expect(losses.join()).toContain('HTML tags around text were left out')
})
