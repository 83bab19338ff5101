import { css, html, nothing } from 'lit'
import { openPopover, type Popover } from '../ui/popover.ts'
import type { Entry } from './catalogue.ts'
import { onEnd, type Editing } from './editing.ts'
import { ICONS } from './icons.ts'
import { newListId, optionId, optionStyles, renderOptions, revealActive, type Option } from './options.ts'
import type { Slash, SlashState } from './slash.ts'

const styles = css`
  ${optionStyles}
  .stet-slash {
    width: 272px;
    max-height: min(356px, var(--stet-room, 356px));
    padding: 0;
    overflow: hidden;
    &:popover-open {
      display: flex;
      flex-direction: column;
    }
    > p {
      padding: 5px 12px;
      border-top: 1px solid var(--stet-line);
      @media (pointer: coarse) {
        display: none;
      }
    }
  }
`

/** Groups show only in the whole list: what is typed orders it by how well each entry matches. */
export function optionFor(entry: Entry, query: string, run: () => void): Option {
  return {
    title: entry.title,
    icon: ICONS[entry.id],
    hint: entry.markdown,
    group: query ? undefined : entry.group,
    run,
  }
}

/** Draws the slash menu whenever it has something to show. The focus stays in the text. */
export function drawSlashMenu(editing: Editing, slash: Slash): void {
  const { surface, page } = editing
  const id = newListId()
  let popover: Popover | undefined
  const describe = (name: string, value: string | false): void =>
    value ? surface.dom.setAttribute(name, value) : surface.dom.removeAttribute(name)

  const draw = (state: SlashState | undefined): void => {
    describe('aria-controls', !!state && id)
    describe('aria-activedescendant', !!state && state.active >= 0 && optionId(id, state.active))
    if (!state) return void (popover?.close(), (popover = undefined))
    const { entries, active, query } = state
    const options = entries.map((entry) => optionFor(entry, query, () => slash.choose(entry)))
    const content = html`${renderOptions({ id, label: 'Blocks', options, active, activate: (at) => slash.activate(at) })}
    ${active < 0 ? html`<p class="stet-hint">↓ to choose, or keep writing</p>` : nothing}`
    const anchor = (): ReturnType<typeof surface.painter.rectAt> =>
      slash.$state.get() && surface.painter.rectAt(slash.$state.get()!.at)
    popover ??= openPopover({
      anchor,
      owner: page,
      label: 'Add a block',
      role: 'group',
      content,
      styles,
      className: 'stet-slash',
      passive: true,
    })
    popover.update(content)
    revealActive(popover.element)
  }
  onEnd(editing, slash.$state.subscribe(draw), () => draw(undefined))
}
