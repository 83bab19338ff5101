/** Draws docs/speed.svg from the last run of `npm run bench -- peers`. */
import { readFileSync, writeFileSync } from 'node:fs'

const { sizes } = JSON.parse(readFileSync('bench/results/peers.json', 'utf8'))
const NAMES = { stet: 'Stet', tiptap: 'Tiptap', lexical: 'Lexical', blocknote: 'BlockNote' }
const PANELS = { 'A key': 'key p50 (ms)', Opening: 'open: painted (ms)' }
const [PANEL_WIDTH, BAR_WIDTH, LABEL_WIDTH, ROW, PANEL_HEIGHT] = [380, 200, 92, 22, 136]

const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`

function panel(title, values, left, top) {
  const bars = Object.entries(NAMES).filter(([editor]) => Number.isFinite(values[editor]))
  const longest = Math.max(...bars.map(([editor]) => values[editor]))
  const rows = bars.map(([editor, name], at) => {
    const [x, y, ms] = [left + LABEL_WIDTH, top + 12 + at * ROW, values[editor]]
    const width = Math.max(Math.round((ms / longest) * BAR_WIDTH), 2)
    const bar = `<rect x="${x}" y="${y}" width="${width}" height="15" fill="${editor === 'stet' ? '#2457c5' : '#b9b4a9'}"/>`
    const figure = ms.toLocaleString('en', { maximumFractionDigits: ms < 10 ? 1 : 0 })
    return text(x - 8, y + 12, name, 'text-anchor="end"') + bar + text(x + width + 6, y + 12, `${figure} ms`)
  })
  return [text(left + LABEL_WIDTH, top, title, 'font-weight="600"'), ...rows]
}

const shown = [2000, 20_000].filter((size) => sizes[size])
const parts = shown.flatMap((size, row) =>
  Object.entries(PANELS).flatMap(([title, measure], column) =>
    panel(
      `${title}, ${size.toLocaleString('en')} blocks`,
      sizes[size].summary[measure],
      column * PANEL_WIDTH,
      30 + row * PANEL_HEIGHT,
    ),
  ),
)
const box = `width="${2 * PANEL_WIDTH}" height="${shown.length * PANEL_HEIGHT + 10}"`
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" ${box} font-family="system-ui, sans-serif" font-size="13" fill="#23211e">`,
  `<rect ${box} rx="8" fill="#fdfcfa"/>`,
  ...parts,
  '</svg>\n',
]
writeFileSync('docs/speed.svg', svg.join('\n'))
