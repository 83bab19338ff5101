/** What menus and toolbars do to the selection. */
export * from './actions/blocks.ts'
export * from './actions/kinds.ts'
export * from './actions/marks.ts'
export * from './actions/nesting.ts'
export { openLink } from './links.ts'
