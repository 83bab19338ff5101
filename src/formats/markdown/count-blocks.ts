import type { StateBlock, Token } from 'markdown-it'
import { checkLimit } from '../../model/limits.ts'
import { startWatching } from './block-rules.ts'
import { markdown } from './dialect.ts'

/** Goes through a text's blocks without keeping their tokens, so that one past a limit is refused in far less time. */
export function refuseIfPastLimits(lines: StateBlock, firstLine: number): void {
  // The copy shares the table of lines, which the block rules leave as they found it.
  const state: StateBlock = Object.assign(new markdown.block.State('', markdown, {}, []), lines, {
    env: {},
    tokens: [],
  })
  const token = new state.Token('', '', 0)
  const checkLast = (): void => {
    if (token.type === 'fence') checkLimit('blockCharacters', token.content.length - 1, 'characters in one block')
  }
  state.push = (type, _tag, nesting): Token => {
    checkLast()
    state.level += nesting
    token.type = type
    return token
  }
  startWatching(state)
  markdown.block.tokenize(state, firstLine, state.lineMax)
  checkLast()
}
