import { reviewViewOf } from '../../src/app/review.ts'
import type { Command } from '../../src/editor/commands.ts'
import type { Change } from '../../src/model/review.ts'
import { isChange, type Desk } from './desk.ts'

/** The review's commands, for keys, menus and the palette. `owner` is any element of the editor. */
export function reviewCommands(desk: Desk, owner: Element): Command[] {
  const { $suggesting, $authorship } = reviewViewOf(desk.session)
  const activeChange = (): Change | undefined => {
    const item = desk.active
    return item && isChange(item) && desk.shows(item) ? item : undefined
  }
  const decide = (command: (id: string) => void) => (): void => {
    const change = activeChange()
    if (change) desk.clear(change, () => command(change.id))
  }
  const toggle = ($mode: typeof $suggesting): Pick<Command, 'checked' | 'run'> => ({
    checked: () => $mode.get(),
    run: () => $mode.set(!$mode.get()),
  })
  const commands: Command[] = [
    { id: 'comment', title: 'Comment', keys: 'Mod-Alt-m', run: () => desk.startComment() },
    { id: 'ask-agent', title: 'Ask agent', run: () => desk.startComment('@agent ') },
    { id: 'review-next', title: 'Next change or comment', keys: ['F8', 'Mod-Alt-n'], run: () => desk.step(1) },
    {
      id: 'review-previous',
      title: 'Previous change or comment',
      keys: ['Shift-F8', 'Mod-Alt-p'],
      run: () => desk.step(-1),
    },
    {
      id: 'review-accept',
      title: 'Accept this change',
      keys: 'Mod-Alt-Enter',
      enabled: () => activeChange()?.state === 'pending',
      run: decide((id) => desk.accept([id])),
    },
    {
      id: 'review-reject',
      title: 'Reject this change',
      keys: 'Mod-Alt-Shift-Enter',
      enabled: () => activeChange() !== undefined,
      run: decide((id) => desk.reject([id], false)),
    },
    { id: 'suggesting', title: 'Suggesting', keys: 'Mod-Alt-Shift-s', ...toggle($suggesting) },
    { id: 'authorship', title: 'Who wrote this', ...toggle($authorship) },
    {
      id: 'timeline',
      title: 'Timeline of suggestions',
      run: async () => (await import('./timeline.ts')).openTimeline(desk, owner),
    },
  ]
  return commands.map((command) => ({ ...command, group: 'Review' }))
}
