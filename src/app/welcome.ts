import * as Y from 'yjs'
import { insertBlocks } from '../document/commands/insert-blocks.ts'
import { StetDocument } from '../document/document.ts'
import { NO_PATH, paragraph, type BlockContent, type Container } from '../model/block.ts'
import { checksum } from '../model/checksum.ts'
import { plain, type Marks, type Run } from '../model/inline.ts'

const text = (...parts: (string | [string, Marks])[]): Run[] =>
  parts.flatMap((part) => (typeof part === 'string' ? plain(part) : plain(...part)))
const heading = (level: number, words: string): BlockContent => ({
  type: 'heading',
  path: NO_PATH,
  level,
  runs: plain(words),
})
const inside = (container: Container, runs: Run[]): BlockContent => ({ ...paragraph(runs), path: [container] })
const todo = (runs: Run[]): BlockContent => inside({ kind: 'bullet', starts: true, checked: false }, runs)

const BLOCKS: readonly BlockContent[] = [
  heading(1, 'Welcome to Stet'),
  paragraph(
    text(
      'You and your AI agents share one live document here. An agent reads, comments and suggests; ',
      ['only you change the text', { bold: true }],
      '. The name is the proofreader’s mark for ',
      ['let it stand', { italic: true }],
      '.',
    ),
  ),
  heading(2, 'Try it'),
  todo(text('Type Markdown, or ', ['/', { code: true }], ' for tables, code, maths and more.')),
  todo(text('Select a few words to format them or to leave a comment.')),
  todo(text('Drop a Markdown or Word file on this page to open it as a new document.')),
  todo(text('Open this page in a second tab and type in both.')),
  todo(text('Connect an agent from the panel at the top right, and ask it for a review.')),
  heading(2, 'Where your writing lives'),
  paragraph(
    'Every keystroke is saved in this browser, and nothing leaves it unless you send it. Find your other work, ' +
      'templates and backups under Documents, at the top left.',
  ),
]

/**
 * Writes the welcome text. Its Yjs client id is a hash of the text, so every tab makes the very same update, and two
 * that start at once do not double it.
 */
export function addWelcome(ydoc: Y.Doc): void {
  const scratch = new Y.Doc()
  scratch.clientID = checksum([new TextEncoder().encode(JSON.stringify(BLOCKS))])
  const doc = new StetDocument(scratch)
  doc.setPerson({ id: 'stet', name: 'Stet' })
  insertBlocks(doc, null, BLOCKS)
  Y.applyUpdate(ydoc, Y.encodeStateAsUpdate(scratch))
}
