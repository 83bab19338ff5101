import { connectAgents } from '../../src/app/agents.ts'
import type { Session } from '../../src/app/session.ts'
import { prepareCopy } from '../../src/editor/clipboard.ts'
import { showAgentPrompts } from '../agent/prompts.ts'
import '../editing/index.ts'
import '../review/index.ts'
import './stet-notices.ts'

/** Adds the elements around the text. They last as long as the session. */
export async function addExtras(editor: HTMLElement, session: Session): Promise<void> {
  const [margin, ...others] = ['stet-margin', 'stet-editing', 'stet-notices'].map((name) =>
    document.createElement(name),
  )
  editor.querySelector('.stet-page')!.append(margin!)
  editor.append(...others)
  session.onClose(() => [margin!, ...others].forEach((element) => element.remove()))
  showAgentPrompts(session, editor)
  await Promise.all([prepareCopy(), connectAgents(session), import('../../src/app/import.ts')])
}
