/** `import 'stet-editor'` defines `<stet-editor>`. */
import { StetEditor as Implementation } from './editor/stet-editor.ts'
import type { StetEditorElement } from './element.ts'

export type * from './element.ts'
export type StetEditor = StetEditorElement
export const StetEditor: new () => StetEditorElement = Implementation
