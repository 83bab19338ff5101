import { describe, expect, it } from 'vitest'
import { readHtml } from '../../src/formats/html/read.ts'
import { Refusal } from '../../src/model/limits.ts'
import { markdownOf, png, pngUri } from '../formats/support.ts'

const wordItem = (level, marker, text, list = 'l0') =>
  `<p style="mso-list:${list} level${level} lfo1"><span style="mso-list:Ignore">${marker}<span>&nbsp;</span></span>${text}</p>`
const mono = (text) => `<p><span style="font-family:'Courier New';white-space:pre-wrap">${text}</span></p>`

describe('reading HTML', () => {
  it.each([
    [
      'makes only the bold words of Google Docs bold',
      '<b style="font-weight:normal"><span style="font-weight:400">Tide </span><span style="font-weight:700">tables</span></b>',
      'Tide **tables**',
    ],
    [
      'nests a Word list and drops its markers',
      wordItem(1, '·', 'Fruit') + wordItem(2, 'o', 'Pears'),
      '- Fruit\n  - Pears',
    ],
    [
      'keeps the numbers of a Word list that is interrupted',
      `${wordItem(1, '1.', 'a')}<p>Aside</p>${wordItem(1, '2.', 'b')}${wordItem(1, '3.', 'c')}`,
      '1. a\n\nAside\n\n2. b\n3. c',
    ],
    [
      'nests a sublist that stands beside its item',
      '<ul><li>a</li><ol><li>b</li></ol><li>c</li></ul>',
      '- a\n  1. b\n- c',
    ],
    ['reads to-dos', '<ul><li><input type=checkbox checked> a<li><input type=checkbox> b</ul>', '- [x] a\n- [ ] b'],
    ['collapses white space as a browser does', '<p>\n a <b> b </b>\n c <br> d </p><p>&nbsp;</p>', 'a **b** c\\\nd'],
    [
      'takes marks from class rules',
      '<style>.c1{font-weight:700}@media print{.c2{font-style:italic}}</style><span class="c1 c2">a</span>',
      '**a**',
    ],
    ['does not make a heading bold for its look', '<h2 style="font-weight:600">a</h2>', '## a'],
    [
      'keeps a marker pen but not the background of a page',
      '<span style="background-color:#ffff00">a</span><span style="background-color:rgb(13, 17, 23)">b</span>',
      '<mark>a</mark>b',
    ],
    [
      'points a link to an id at its heading',
      '<p><a href="#s1">a</a><h2 id="s1">Our costs</h2>',
      '[a](#our-costs)\n\n## Our costs',
    ],
    ['does not underline links', '<a href="https://a.io/x"><u>a</u></a>', '[a](https://a.io/x)'],
    ['joins lines in a code font', `${mono('if a:')}<br>${mono('  b')}<p>c</p>`, '```\nif a:\n\n  b\n```\n\nc'],
    [
      'keeps the language and indents of code',
      '<pre><code class="language-py">if a:\n\t<b>b</b>\n</code></pre>',
      '```py\nif a:\n\tb\n```',
    ],
    [
      'reads rows that were copied without their table',
      '<tr><td>a<td>b<tr><td>c<td>d',
      '| a | b |\n| --- | --- |\n| c | d |',
    ],
    ['unwraps a table that only lays out a mail', '<table><tr><td><h1>a</h1><p>b</table>', '# a\n\nb'],
    [
      'takes a caption from a figure',
      '<figure><img src="a.png" alt="x"><figcaption>\n Cap\n</figcaption></figure>',
      '![x](a.png "Cap")',
    ],
    [
      'reads the footnotes of GitHub',
      '<p>a<sup><a href="#user-content-fn-x">1</a></sup></p><section data-footnotes><h2>Footnotes</h2><ol><li id="user-content-fn-x"><p>b <a href="#user-content-fnref-x">↩</a></ol></section>',
      'a[^1]\n\n[^1]: b',
    ],
    [
      'reads the footnotes of Word',
      '<p>a<a href="#_ftn1" name="_ftnref1">[1]</a></p><div style="mso-element:footnote-list"><hr><div id=ftn1><p><a href="#_ftnref1">[1]</a> b</div>',
      'a[^1]\n\n[^1]: b',
    ],
    [
      'takes the TeX of a typeset formula, once',
      'a <span class="katex"><math><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></math><span>x2</span></span>',
      'a $x^2$',
    ],
    [
      'reads a callout of GitHub',
      '<div class="markdown-alert markdown-alert-tip"><p class="markdown-alert-title">Tip<p>a</div>',
      '> [!TIP]\n> a',
    ],
    [
      'leaves out scripts, styles and the title',
      '<title>t</title><script>go()</script><style>p{}</style><p onclick="go()">a',
      'a',
    ],
  ])('%s', async (_, html, markdown) => {
    const read = await readHtml(html)
    expect(markdownOf(read)).toBe(markdown)
    expect(read.losses).toEqual([])
  })

  it.each([
    ['a link that runs code', '<a href=" java\nscript:go()">a</a>', 'a', /link/],
    ['an image on another disk', 'a<img src="file:///C:/clip.png">', 'a', /image/],
    [
      'the image but not the caption of a figure',
      '<figure><img src="data:image/png;base64,AA"><figcaption>a</figure>',
      'a',
      /damaged/,
    ],
    ['a video', 'a<iframe src="https://a.io"></iframe>', 'a', /embedded/],
    ['hidden text', 'a<span style="display:none">b</span>', 'a', /Hidden/],
    [
      'the merging of cells',
      '<table><tr><td rowspan=2>a<td>b<tr><td>c</table>',
      '| a | b |\n| --- | --- |\n|  | c |',
      /Merged/,
    ],
    [
      'a list in a cell',
      '<table><tr><th><ol><li>a<li>b</ol></table>',
      '| 1. a<br>2. b |\n| --- |',
      /inside a table cell/,
    ],
  ])('drops %s and says so', async (_, html, markdown, loss) => {
    const read = await readHtml(html)
    expect(markdownOf(read).replace(/ +/g, ' ')).toBe(markdown.replace(/ +/g, ' '))
    expect(read.losses).toEqual([expect.stringMatching(loss)])
  })

  it('stores an embedded image once', async () => {
    const { blocks, images } = await readHtml(`<img src="${pngUri(4, 2)}">`.repeat(2))
    const sources = blocks[0].runs.map(({ marks }) => marks.image.src)
    expect(sources).toEqual([expect.stringMatching(/^stet:/), sources[0]])
    expect([...images]).toEqual([[sources[0], { type: 'image/png', bytes: png(4, 2) }]])
  })

  it.each([
    ['tags', '<p>'.repeat(5_000_001), /Too many tags/],
    ['open tags', '<div>'.repeat(100_000), /nests too deeply/],
    ['quotes', `${'<blockquote>'.repeat(40)}a`, /levels of nesting/],
    ['columns', '<table><tr><td colspan=999999>a<td>b</table>', /columns/],
  ])('refuses too many %s', async (_, html, cause) => {
    const error = await readHtml(html).catch((error) => error)
    expect(error).toBeInstanceOf(Refusal)
    expect(error.message).toMatch(cause)
  })
})
