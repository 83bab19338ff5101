import type { Command } from '../../src/editor/commands.ts'
import { IS_APPLE } from '../../src/editor/keys/keymap.ts'

const ARROWS = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc' }
const APPLE: Record<string, string> = { ...ARROWS, Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Mod: '⌘', Enter: '↩', Tab: '⇥' }
const OTHERS: Record<string, string> = { ...ARROWS, Mod: 'Ctrl' }

/** The caps of a binding such as `Mod-Shift-k`, named and ordered as the platform does. */
export function keyCaps(binding: string, isApple = IS_APPLE): string[] {
  const modifiers = binding.split(/-(?!$)/)
  const key = modifiers.pop()!
  const order = isApple ? ['Ctrl', 'Alt', 'Shift', 'Mod'] : ['Mod', 'Ctrl', 'Alt', 'Shift']
  return [...order.filter((name) => modifiers.includes(name)), key].map(
    (name) => (isApple ? APPLE : OTHERS)[name] ?? (name.length === 1 ? name.toUpperCase() : name),
  )
}

export function keyName(binding: string, isApple = IS_APPLE): string {
  return keyCaps(binding, isApple).join(isApple ? '' : '+')
}

/** A command's first binding, for a hint. Where a finger does the pointing there are no keys to hint at. */
export function keysOf(command: Command | undefined): string | undefined {
  const [binding] = [command?.keys ?? []].flat()
  return binding && !matchMedia('(pointer: coarse)').matches ? keyName(binding) : undefined
}
