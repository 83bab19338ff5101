import * as fc from 'fast-check'
import { ATOM, concatRuns, joinCells, plain } from '../../src/model/inline.ts'
import { continuing } from '../../src/model/nesting.ts'

const words = (...choices) => fc.constantFrom(...choices)
const joined = (unit, maxLength) => fc.array(unit, { minLength: 1, maxLength }).map((parts) => parts.join(''))

const SYNTAX = [...'*_`~[]()<>!#$&\\|-+=:."^', '**', '~~', '```', '1.', '2) ', '- ', '---', '$$', '[x] ', '[^a]']
const LOOKALIKES = ['<b>', '</b>', '<div', '<!--', '&amp;', '&nbsp;', '[a](b)', '[a]: b', '[!NOTE]', '<br>', '<mark>']
const PLAIN = [
  'a',
  'word',
  'x1',
  ' ',
  ' ',
  ' ',
  '\t',
  '\u00A0',
  '中文',
  '「',
  '。',
  '😀',
  'é',
  'https://a.io/b_c_',
  'me@a.io',
]

/** What a writer might type, leaning hard on what looks like syntax. */
export const typed = joined(fc.oneof(words(...PLAIN), words(...SYNTAX), words(...LOOKALIKES, '\n', ' ', 'b')), 8)

const link = fc.record(
  { href: words('/a', 'https://a.io/x_(y)', 'a b', '', 'a\\&amp;)', '#c'), title: words('t', '"(') },
  { requiredKeys: ['href'] },
)
export const marks = fc.oneof(
  { arbitrary: fc.constant({}), weight: 3 },
  {
    arbitrary: fc
      .subarray(['bold', 'italic', 'strike', 'code', 'highlight', 'underline', 'sup'], { maxLength: 3 })
      .map((names) => Object.fromEntries(names.map((name) => [name, true]))),
    weight: 4,
  },
  fc.record({ link, bold: fc.constant(true) }, { requiredKeys: ['link'], noNullPrototype: true }),
)

const image = fc.record(
  { src: words('stet:ab12', 'a b.png'), alt: typed, title: words('Cap"tion'), width: fc.constant(120) },
  { requiredKeys: ['src', 'alt'] },
)
const special = fc.oneof(
  image.map((value) => plain(ATOM, { image: value })),
  fc.constant(plain(ATOM, { footnote: 'a' })),
  words('x^2', 'a_1 * b', '\\{a\\}').map((tex) => plain(tex, { math: true })),
)

export const runs = fc
  .array(fc.oneof({ arbitrary: fc.tuple(typed, marks).map(([text, set]) => plain(text, set)), weight: 8 }, special), {
    maxLength: 4,
  })
  .map((parts) => concatRuns(...parts))

const container = fc.oneof(
  fc.record(
    {
      kind: words('bullet', 'ordered'),
      checked: fc.boolean(),
      newList: words(true),
      loose: words(true),
      start: words(0, 7),
    },
    { requiredKeys: ['kind'] },
  ),
  fc.record({ kind: words('bullet', 'ordered') }),
  fc.record({ kind: words('quote'), callout: words('note', 'tip') }, { requiredKeys: ['kind'] }),
  fc.record({ kind: words('footnote'), label: words('a') }),
)

const short = fc.oneof(words(plain('text'), plain('more words'), []), runs)
const leaves = fc.oneof(
  { arbitrary: short.map((text) => [{ type: 'paragraph', runs: text }]), weight: 6 },
  fc.tuple(short, words(1, 2, 6)).map(([text, level]) => [{ type: 'heading', level, runs: text }]),
  fc
    .tuple(typed, words({}, { language: 'js' }, { language: 'a`b' }))
    .map(([text, rest]) => [{ type: 'code', ...rest, runs: plain(text) }]),
  typed.map((text) => [{ type: 'math', runs: plain(text) }]),
  words('divider', 'pagebreak').map((type) => [{ type, runs: [] }]),
  words('<!-- note -->', '<div>\n<hr>\n</div>').map((text) => [{ type: 'raw', language: 'html', runs: plain(text) }]),
  fc
    .array(fc.tuple(short, short), { minLength: 1, maxLength: 3 })
    .map((rows) => rows.map((cells) => ({ type: 'row', align: [null, 'right'], runs: joinCells(cells) }))),
)

/** Blocks of every type in every nesting, followed by the footnote that they may refer to. */
export const documents = fc
  .array(fc.tuple(fc.nat(3), fc.array(container, { maxLength: 2 }), leaves), { maxLength: 6 })
  .map((steps) => {
    const blocks = []
    steps.forEach(([kept, opened, group], index) => {
      let path = [
        ...continuing(blocks.at(-1)?.path ?? []).slice(0, kept),
        ...opened.map((each) => ({ ...each, starts: true })),
      ]
      for (const leaf of group) {
        blocks.push({ ...leaf, path, ...(leaf.type === 'row' && { table: `t${index}` }) })
        path = continuing(path)
      }
    })
    return [
      ...blocks,
      { type: 'paragraph', path: [{ kind: 'footnote', label: 'a', starts: true }], runs: plain('Note') },
    ]
  })

const CONSTRUCTS = [
  'A wrapped paragraph with _emphasis_,\na [link][ref] and a\\\nbreak &copy; 2020 at\n  www.example.com today.',
  'Title\n=====',
  '## Closed ##',
  '* one\n* two, which\n  wraps\n    + nested\n    + [x] done\n* three',
  '1) one\n\n1) two\n\n   more\n\n   ~~~js\n   code()\n\n   more()\n   ~~~',
  '-\ttab\n\t-\tnested\n-\n- last',
  '> quoted\nlazy line\n>\n> - item\n>   goes on',
  '> [!NOTE]\n> Careful now',
  '| a   | b |\n|-----|--:|\n| `x\\|y` | 2 |\n| 3 |',
  'a | b\n--|--\n1 | 2',
  '    indented\n    code',
  '```\nunclosed',
  '$$\nx^2\n$$',
  '<div>\n<hr>\n</div>',
  '<!-- comment -->',
  '[ref]: /address "Title"',
  'Noted[^a].\n\n[^a]: A note\n    on two lines.',
  '- - -',
]

/** Files as people write them, in any line end. */
export const files = fc
  .tuple(
    words('', '', '\uFEFF', '\n', '---\nkey: value\n---\n'),
    fc.array(fc.tuple(words(...CONSTRUCTS), words('\n\n', '\n\n', '\n\n\n', '\n')), { maxLength: 5 }),
    words('\n', '\r\n'),
    fc.boolean(),
  )
  .map(([start, parts, lineEnd, trim]) => {
    const text = (start + parts.flat().join('')).replaceAll('\n', lineEnd)
    return trim ? text.replace(/[\r\n]+$/, '') : text
  })

/** Anything at all. */
export const noise = joined(
  fc.oneof(
    words(...SYNTAX, ...LOOKALIKES, ...PLAIN),
    words('\n', '\n', '\n\n', '\r\n', '\r', '> ', '    ', '[^a]: ', '|-|\n', '\0', '\u001F', '\uD800', '\uFEFF'),
  ),
  40,
)
