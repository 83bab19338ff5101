import type { FontFile } from '../assets.ts'

export type Variant = 'sans' | 'sansBold' | 'sansItalic' | 'sansBoldItalic' | 'mono' | 'monoBold'

/** Which regional forms Han characters take. */
export type HanForms = 'simplified' | 'traditional' | 'japanese' | 'korean'

const HAN_FORMS: readonly HanForms[] = ['simplified', 'traditional', 'japanese', 'korean']
const KANA = /[\u3041-\u30FA\uFF66-\uFF9D]/
const HANGUL = /[\u1100-\u11FF\u3131-\u318E\uAC00-\uD7A3]/
const EAST_ASIAN = /[\u2E80-\u9FFF\uF900-\uFAFF\uFE10-\uFE1F\uFE30-\uFE6F\uFF00-\uFFEF\u{20000}-\u{3FFFF}]/u
/** The same common characters, as each kind of Chinese writes them. */
const CHINESE = { traditional: /[這們個來說為國會學對時與體於過]/g, simplified: /[这们个来说为国会学对时与体于过]/g }
const SCRIPTS = [
  ['arabic', /\p{scx=Arabic}/u],
  ['hebrew', /\p{scx=Hebrew}/u],
  ['thai', /\p{scx=Thai}/u],
  ['devanagari', /\p{scx=Devanagari}/u],
  ['korean', HANGUL],
] as const

/** Scripts whose marks or square characters want more room between lines. */
export const TALL_SCRIPTS = /[\u0620-\u06D3\u0904-\u0939\u0E01-\u0E2E\u3041-\u9FFF\uAC00-\uD7A3]/

/** A character with what attaches to it. `Intl.Segmenter` takes over ten times as long on a word. */
export const GRAPHEMES = /\p{RI}{2}|[^](?:[\p{M}\p{EMod}\u{E0020}-\u{E007F}]|\u200C|\u200D\p{ExtPict}?){0,30}/gu
const EMOJI = /^\p{EPres}(?!\uFE0E)|^\p{Emoji}(?:\uFE0F|\u20E3|\p{EMod}|\u200D\p{ExtPict})/u
export const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu

export function variantOf(bold = false, italic = false, mono = false): Variant {
  if (mono) return bold ? 'monoBold' : 'mono'
  return bold ? (italic ? 'sansBoldItalic' : 'sansBold') : italic ? 'sansItalic' : 'sans'
}

function isTraditional(text: string): boolean {
  return (text.match(CHINESE.traditional)?.length ?? 0) > (text.match(CHINESE.simplified)?.length ?? 0)
}

/** Kana or Hangul in the text decide; otherwise the document's language does, if it has Han characters. */
export function hanFormsOf(text: string, language: string): HanForms {
  if (!/[\u1100-\u11FF\u2E80-\uFFEF]/.test(text)) text = ''
  if (KANA.test(text)) return 'japanese'
  if (HANGUL.test(text) || language.startsWith('ko')) return 'korean'
  if (language.startsWith('ja')) return 'japanese'
  const traditional = language.startsWith('zh') ? /^zh-(Hant|TW|HK|MO)/i.test(language) : isTraditional(text)
  return traditional ? 'traditional' : 'simplified'
}

/** The fonts that may have a grapheme, best first. */
export function fontsFor(grapheme: string, variant: Variant, han: HanForms): FontFile[] {
  if (EMOJI.test(grapheme)) return ['emoji', variant, 'symbols']
  const script = SCRIPTS.find(([, pattern]) => pattern.test(grapheme))?.[0]
  const families = script ? [script] : EAST_ASIAN.test(grapheme) ? [han, ...HAN_FORMS] : []
  const weighted = families.flatMap((name): FontFile[] => (variant.includes('Bold') ? [`${name}Bold`, name] : [name]))
  const last: FontFile[] = /\p{L}/u.test(grapheme) ? ['maths'] : ['maths', 'symbols', 'emoji', 'japanese']
  return [variant, ...weighted, 'sans', 'mono', ...last]
}

const LANGUAGES = [
  { script: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, weight: 3, languages: ['zh', 'ja'] },
  { script: /\p{sc=Hangul}/gu, weight: 2, languages: ['ko'] },
  { script: /\p{sc=Arabic}/gu, weight: 1, languages: ['ar', 'fa', 'ur', 'ps'] },
  { script: /\p{sc=Hebrew}/gu, weight: 1, languages: ['he', 'yi'] },
  { script: /\p{sc=Thai}/gu, weight: 1, languages: ['th'] },
  { script: /\p{sc=Devanagari}/gu, weight: 1, languages: ['hi', 'mr', 'ne'] },
  { script: /\p{sc=Greek}/gu, weight: 1, languages: ['el'] },
  { script: /\p{sc=Cyrillic}/gu, weight: 1, languages: ['ru', 'uk', 'bg', 'sr', 'mk', 'be', 'kk'] },
]
/** The writer's language, unless most of the sample is in a script that it does not use. */
export function languageOfText(sample: string, preferred: string): string {
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0
  const own = LANGUAGES.find(({ languages }) => languages.includes(preferred.split('-')[0]!))
  const latin = count(/[a-z]/gi)
  // Patterns for scripts are slow to compile, and Latin text needs none of them.
  const isAllLatin = !/[\u0370-\u1DFF\u2E80-\uD7FF]/.test(sample)
  const found = isAllLatin ? undefined : LANGUAGES.find(({ script, weight }) => count(script) * weight > latin)
  if (!found) return own && latin > 0 && count(own.script) === 0 ? 'en' : preferred
  if (found.languages[0] === 'zh' && count(new RegExp(KANA, 'g')) * 10 > count(found.script)) return 'ja'
  if (found === own) return preferred
  return found.languages[0] === 'zh' && isTraditional(sample) ? 'zh-Hant' : found.languages[0]!
}
