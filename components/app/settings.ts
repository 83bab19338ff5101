import { preference } from '../../src/storage/local.ts'

export const THEMES = { system: 'Same as the system', light: 'Light', dark: 'Dark' } as const
export type Theme = keyof typeof THEMES

export const $theme = preference<Theme>('theme', 'system', (value) => Object.hasOwn(THEMES, value as string))

/** Draws every block of a long document, so that a screen reader can reach them all. */
export const $drawAll = preference('draw-all', false)
