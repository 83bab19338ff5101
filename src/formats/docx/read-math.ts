import { child, childrenNamed, isOn, textIn, valueOf, type Xml } from './xml.ts'

function table(pairs: string): Map<string, string> {
  return new Map(pairs.split(' ').map((pair) => [pair[0]!, `\\${pair.slice(1)}`]))
}

const OPERATORS = table('∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge')
const ACCENTS = table(
  '\u0302hat \u0303tilde \u0304bar \u0305bar \u0307dot \u0308ddot \u20D7vec \u030Ccheck \u0306breve',
)
const BRACKETS = table('{{ }} ⟨langle ⟩rangle 〈langle 〉rangle ‖| ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil')
const FONTS = new Map(
  Object.entries({ 'double-struck': 'mathbb', script: 'mathcal', fraktur: 'mathfrak', b: 'mathbf' }),
)
const FUNCTIONS = /^((arc)?(sin|cos|tan)|(sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|min|max|sup|inf|det|gcd)$/

function runTex(run: Xml): string {
  const text = textIn(run).replace(/[\u200B\u2061]/g, '')
  const escaped = text.replace(/[\\{}#$%_]/g, (character) => (character === '\\' ? '\\backslash ' : `\\${character}`))
  const [script = '', style = ''] = ['scr', 'sty'].map((name) => valueOf(run, 'rPr', name))
  const font = FONTS.get(script) ?? FONTS.get(style)
  if (isOn(child(run, 'rPr', 'nor'))) return `\\text{${escaped}}`
  if (FUNCTIONS.test(text)) return `\\${text} `
  if (font) return `\\${font}{${escaped}}`
  return style === 'p' && /^[a-z]+$/i.test(text) ? `\\mathrm{${text}}` : escaped
}

/** The TeX for one of Word's equations. Symbols stay as their Unicode characters, which TeX renderers take. */
export function mathTex(element: Xml): string {
  return texOf(element).trim()
}

function texOf(element: Xml | undefined): string {
  if (!element || element.name.endsWith('Pr') || element.name === 'del') return ''
  const part = (name: string): string => texOf(child(element, name))
  const parts = (parent: Xml, between: string): string => childrenNamed(parent, 'e').map(texOf).join(between)
  const setting = (name: string): string | undefined => valueOf(element, `${element.name}Pr`, name)
  const script = (symbol: string, name: string): string => {
    const tex = part(name)
    return tex && `${symbol}{${tex}}`
  }
  const base = (): string => part('e').replace(/^(?!\\?[\p{L}\p{N}]+ ?$)[^]*$/u, '{$&}')
  const bracket = (character: string): string => `${BRACKETS.get(character) ?? (character || '.')} `

  switch (element.name) {
    case 'r':
      return runTex(element)
    case 'f':
      if (setting('type') === 'noBar') return `{${part('num')} \\atop ${part('den')}}`
      return `\\frac{${part('num')}}{${part('den')}}`
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return base() + script('_', 'sub') + script('^', 'sup')
    case 'sPre':
      return `{}${script('_', 'sub')}${script('^', 'sup')}${part('e')}`
    case 'rad':
      return `\\sqrt${part('deg').replace(/^[^]+$/, '[$&]')}{${part('e')}}`
    case 'nary': {
      const operator = setting('chr') ?? '∫'
      return `${OPERATORS.get(operator) ?? operator}${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`
    }
    case 'd': {
      const [open, close] = [bracket(setting('begChr') ?? '('), bracket(setting('endChr') ?? ')')]
      return `\\left${open}${parts(element, setting('sepChr') ?? '|')} \\right${close}`
    }
    case 'acc':
      return `${ACCENTS.get(setting('chr') ?? '') ?? '\\hat'}{${part('e')}}`
    case 'bar':
      return `\\${setting('pos') === 'top' ? 'overline' : 'underline'}{${part('e')}}`
    case 'groupChr':
      return `\\${setting('pos') === 'top' ? 'overbrace' : 'underbrace'}{${part('e')}}`
    case 'borderBox':
      return `\\boxed{${part('e')}}`
    case 'limLow':
      return `\\underset{${part('lim')}}{${part('e')}}`
    case 'limUpp':
      return `\\overset{${part('lim')}}{${part('e')}}`
    case 'm':
      return `\\begin{matrix}${childrenNamed(element, 'mr')
        .map((row) => parts(row, ' & '))
        .join(' \\\\ ')}\\end{matrix}`
    case 'eqArr':
      return `\\begin{aligned}${parts(element, ' \\\\ ')}\\end{aligned}`
    default:
      return element.children.map(texOf).join('')
  }
}
