/** Documents of awkward shapes. Each takes a scale of 1 or 10 and has the word "Needle" once, in its middle. */
import { crc32, deflateSync } from 'node:zlib'

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n, n === count / 2 ? 'Needle' : 'Line'))
const sentence = (n, word) => `${word} ${n} of the **harbour** survey was sounded twice and [logged](/log/${n}).`

/** A distinct grey PNG of one pixel's height. */
function png(n) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data])
    const [length, sum] = [data.length, crc32(body)].map((value) =>
      Buffer.from(value.toString(16).padStart(8, '0'), 'hex'),
    )
    return Buffer.concat([length, body, sum])
  }
  const header = Buffer.from([0, 0, 0, 200, 0, 0, 0, 100, 8, 0, 0, 0, 0])
  const pixels = Buffer.alloc(201 * 100).map((_, at) => (at % 201 ? (at * n) % 251 : 0))
  const signature = Buffer.from('89504e470d0a1a0a', 'hex')
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(pixels)),
    chunk('IEND', Buffer.alloc(0)),
  ])
}

export const SHAPES = {
  prose: (scale) =>
    times(2000 * scale, (n, word) =>
      n % 20 === 3 ? `## Part ${n}` : `${sentence(n, word)} ${sentence(n, 'Then')}`,
    ).join('\n\n'),
  paragraph: (scale) => times(200 * scale, sentence).join(' '),
  table: (scale) =>
    ['| a | b | c |', '|---|---|--:|', ...times(500 * scale, (n, word) => `| ${word} | of the harbour | ${n} |`)].join(
      '\n',
    ),
  lists: (scale) => times(2000 * scale, (n, word) => `${'   '.repeat(n % 8)}1. ${sentence(n, word)}`).join('\n'),
  code: (scale) =>
    ['```js', ...times(200 * scale, (n, word) => `const ${word} = sound('harbour', ${n}) // twice`), '```'].join('\n'),
  chinese: (scale) =>
    times(2000 * scale, (n, word) => `${word} 第${n}号泊位的水深测量了两次，harbour 结果已经记录在案。`).join('\n\n'),
  images: (scale) =>
    times(
      50 * scale,
      (n, word) => `${sentence(n, word)}\n\n![Berth](data:image/png;base64,${png(n).toString('base64')})`,
    ).join('\n\n'),
  /** `wide.mjs` adds a comment and a pending change to every other block. */
  reviewed: (scale) => times(200 * scale, sentence).join('\n\n'),
  /** `wide.mjs` types 300 keys for each paragraph, all over the document and with corrections. */
  typed: (scale) => times(10 * scale, sentence).join('\n\n'),
}
