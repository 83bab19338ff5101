import { css, render } from 'lit'
import Grip from 'lucide/dist/esm/icons/grip-vertical.mjs'
import Outdent from 'lucide/dist/esm/icons/list-indent-decrease.mjs'
import Indent from 'lucide/dist/esm/icons/list-indent-increase.mjs'
import Plus from 'lucide/dist/esm/icons/plus.mjs'
import { activeMarks } from '../../src/editor/actions/marks.ts'
import { indent, outdent } from '../../src/editor/actions/nesting.ts'
import { isListItem, isSource } from '../../src/model/block.ts'
import { mountLayer } from '../ui/layer.ts'
import { keepFocus, type Editing } from './editing.ts'
import { ICONS } from './icons.ts'
import { showBlockMenu, showInsertMenu } from './menus.ts'
import { imageIn } from './operations/images.ts'
import {
  commandTool,
  imageTools,
  markTools,
  moreTool,
  renderTools,
  toolbarStyles,
  turnIntoTool,
  type Tools,
} from './toolbar.ts'

const styles = css`
  ${toolbarStyles}
  .stet-touch-bar {
    position: fixed;
    inset: auto 0 var(--keyboard, 0);
    z-index: 18;
    padding: 2px 4px max(2px, env(safe-area-inset-bottom));
    border-top: 1px solid var(--stet-line);
    background: var(--stet-raised);
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    .stet-tools {
      justify-content: safe center;
      gap: 0;
      overflow-x: auto;
      scrollbar-width: none;
      > hr {
        margin: 0 1px;
      }
    }
    .stet-button {
      min-height: 40px;
      &.stet-square {
        flex: 0 1 44px;
        min-width: 33px;
        aspect-ratio: auto;
      }
    }
    .stet-icon {
      width: 18px;
      height: 18px;
    }
    @media print {
      display: none;
    }
  }
  /* What stays at the foot of the screen keeps clear of the bar. */
  stet-editor:has(> .stet-touch-bar) :is(stet-margin, stet-notices) {
    bottom: 54px;
  }
`

function toolsFor(editing: Editing): Tools {
  const { surface, doc } = editing
  const range = surface.range()
  const shape = doc.shape(range.from.block)!
  const review = commandTool(editing, 'comment')
  const undo = commandTool(editing, 'undo')
  if (surface.interceptor)
    return [
      [review, commandTool(editing, 'ask-agent')],
      [undo, commandTool(editing, 'redo')],
    ]
  const isRow = shape.type === 'row'
  const last: Tools[number] = [
    review,
    {
      label: isRow ? 'Table' : 'Block menu',
      icon: isRow ? ICONS.table : Grip,
      opens: 'menu',
      run: (button) => showBlockMenu(editing, button),
    },
    undo,
  ]
  if (imageIn(doc, range)) return [imageTools(editing), last]
  const marks = activeMarks(surface)
  const inList = shape.path.some(isListItem)
  return [
    [
      { label: 'Add a block', icon: Plus, opens: 'dialog', run: (button) => showInsertMenu(editing, button) },
      turnIntoTool(editing, { named: false }),
      inList && { label: 'Outdent', icon: Outdent, run: () => outdent(surface) },
      inList && { label: 'Indent', icon: Indent, run: () => indent(surface) },
    ],
    isSource(shape)
      ? [commandTool(editing, 'code-language'), commandTool(editing, 'code-copy')]
      : [
          ...markTools(editing, marks, ['bold', 'italic']),
          commandTool(editing, 'link'),
          moreTool(editing, marks, ['underline', 'strike', 'code', 'highlight', 'sup', 'sub', 'math']),
        ],
    [...last, !inList && commandTool(editing, 'redo')],
  ]
}

/** The formatting bar at the foot of a small or touch screen, just above its keyboard. */
export class TouchBar {
  readonly element = Object.assign(document.createElement('div'), {
    className: 'stet-touch-bar',
    role: 'toolbar',
    ariaLabel: 'Formatting',
  })

  constructor(private editing: Editing) {
    const { signal } = editing
    this.element.addEventListener('mousedown', keepFocus)
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, () => this.#rise(), { signal })
  }

  show(): void {
    const { editing, element } = this
    render(renderTools(editing, toolsFor(editing)), element)
    if (element.isConnected) return
    mountLayer(element, editing.page, [styles])
    this.#rise()
  }

  hide(): void {
    this.element.remove()
  }

  /** A phone's keyboard covers the foot of the page without making it shorter. */
  #rise(): void {
    if (!this.element.isConnected || !visualViewport) return
    const covered = Math.max(innerHeight - visualViewport.height - visualViewport.offsetTop, 0)
    this.element.style.setProperty('--keyboard', `${Math.round(covered)}px`)
  }
}
