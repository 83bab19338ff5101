import { css, html, nothing, type TemplateResult } from 'lit'
import ImageUp from 'lucide/dist/esm/icons/image-up.mjs'
import { isRemoteImage } from '../../src/app/images.ts'
import { checkLimit, Refusal } from '../../src/model/limits.ts'
import type { Image } from '../../src/model/inline.ts'
import { anchorOn, locate, rangesOf, spotAt } from '../../src/document/anchors.ts'
import { icon } from '../ui/icon.ts'
import { openPopover, type Popover } from '../ui/popover.ts'
import type { Editing } from './editing.ts'
import { addressFrom } from './operations/addresses.ts'
import { changeImage, imageIn, SMALLEST_WIDTH } from './operations/images.ts'
import { insertImage } from './operations/insert.ts'
import { selectionRect, visibleBand, type Rect } from './places.ts'

const styles = css`
  .stet-image-panel {
    width: 340px;
    form,
    label {
      display: grid;
      gap: 10px;
    }
    label {
      gap: 3px;
      font-weight: 500;
    }
    .stet-image-row {
      display: flex;
      align-items: end;
      justify-content: space-between;
      gap: 8px;
      > input {
        flex: 1;
      }
      > label {
        width: 140px;
      }
    }
    [role='alert'] {
      color: var(--stet-removed);
    }
  }
`

/** Below the selection, or over the foot of an image that leaves no room there. */
function openPanel(editing: Editing, label: string, content: TemplateResult, onClose?: () => void): Popover {
  const anchor = (): Rect | undefined => {
    const rect = selectionRect(editing)
    if (!rect || rect.bottom - rect.top < 100) return rect
    const bottom = Math.min(rect.bottom, visibleBand(editing).bottom - 280)
    return { left: rect.left, right: rect.right, top: bottom, bottom }
  }
  return openPopover({ anchor, owner: editing.page, label, content, styles, className: 'stet-image-panel', onClose })
}

/** Stores a file that the browser can show, and returns its `src`. */
async function store({ session }: Editing, file: File): Promise<string> {
  checkLimit('imageBytes', file.size, 'bytes in one image')
  const probe = Object.assign(document.createElement('img'), { src: URL.createObjectURL(file) })
  try {
    await probe.decode()
  } catch {
    throw new Refusal(`“${file.name}” is not an image that this browser can show.`)
  } finally {
    URL.revokeObjectURL(probe.src)
  }
  return session.images.add({ type: file.type, bytes: new Uint8Array(await file.arrayBuffer()) })
}

function addressOf(typed: string): string {
  const src = addressFrom(typed)
  if (src && !/^(mailto:|tel:|#)/i.test(src)) return src
  throw new Refusal('Paste the address of an image, such as https://example.com/photo.png.')
}

/** Asks for a file or an address. */
function askForSource(editing: Editing, label: string, typed: string, use: (src: string) => void): void {
  const { session, surface } = editing
  const attempt = async (source: () => string | Promise<string>): Promise<void> => {
    try {
      const src = await source()
      if (editing.signal.aborted) return
      panel.close()
      surface.focus()
      use(src)
    } catch (error) {
      const { message } = error as Error
      if (panel.element.isConnected) panel.update(render(message))
      else session.notify({ text: message })
    }
  }
  const chooseFile = (): void => panel.element.querySelector<HTMLInputElement>('[type="file"]')!.click()
  const takeFile = ({ target }: Event): void => {
    const input = target as HTMLInputElement
    const [file] = input.files!
    input.value = ''
    if (file) void attempt(() => store(editing, file))
  }
  const submit = (event: SubmitEvent): void => {
    event.preventDefault()
    const address = new FormData(event.target as HTMLFormElement).get('address') as string
    if (address.trim()) void attempt(() => addressOf(address))
    else chooseFile()
  }
  const render = (problem?: string): TemplateResult =>
    html`<form @submit=${submit}>
      <button type="button" class="stet-button" @click=${chooseFile}>${icon(ImageUp)} Choose a file</button>
      <input type="file" accept="image/*" hidden @change=${takeFile} />
      <div class="stet-image-row">
        <input
          class="stet-field"
          name="address"
          inputmode="url"
          autocomplete="off"
          autocapitalize="off"
          aria-label="Image address"
          placeholder="Or paste an address"
          ?autofocus=${!matchMedia('(pointer: coarse)').matches}
          .value=${typed}
        />
        <button class="stet-button stet-primary">Add</button>
      </div>
      ${problem ? html`<p class="stet-hint" role="alert">${problem}</p>` : nothing}
    </form>`
  const panel = openPanel(editing, label, render())
}

/** An image from another host shows only with the writer's leave, which holds for the whole document. */
function offerToLoad({ session }: Editing, src: string): void {
  const { $remoteAllowed } = session.images
  if (!isRemoteImage(src) || $remoteAllowed.get()) return
  const action = { label: 'Show them', run: () => $remoteAllowed.set(true) }
  session.notify({ text: 'Images from other hosts are hidden in this document.', action })
}

export function addImage(editing: Editing, typed: string): void {
  const { surface, doc } = editing
  const spot = spotAt(doc, surface.range().to)
  askForSource(editing, 'Add an image', typed, (src) => {
    if (surface.run(() => insertImage(doc, locate(doc, spot)!, { src, alt: '' }))) offerToLoad(editing, src)
  })
}

/** Returns a function that changes the image which is selected now, wherever it is by then. */
function changerOf({ session, surface, doc }: Editing): (patch: Partial<Image>) => void {
  const anchor = anchorOn(doc, surface.range())
  return (patch) => {
    const [range] = rangesOf(doc, anchor)
    if (range) surface.run(() => changeImage(doc, range, patch), { scroll: false })
    else session.notify({ text: 'That image has been deleted.' })
  }
}

/** The alt text, caption and width stay. */
export function replaceImage(editing: Editing, typed: string): void {
  const change = changerOf(editing)
  askForSource(editing, 'Replace the image', typed, (src) => (change({ src }), offerToLoad(editing, src)))
}

/** Edits the selected image's words and width. Leaving the panel keeps what was typed; Escape drops it. */
export function editImage(editing: Editing, focused: 'alt' | 'title' | 'width'): void {
  const image = imageIn(editing.doc, editing.surface.range())!
  const change = changerOf(editing)
  const patch: Partial<Image> = {}
  let isCancelled = false
  const read = ({ target }: Event): void => {
    const { name, value } = target as HTMLInputElement
    if (name === 'width') patch.width = value ? Math.max(Math.round(Number(value)), SMALLEST_WIDTH) : undefined
    else if (name === 'title') patch.title = value.trim() || undefined
    else patch.alt = value.trim()
  }
  const field = (name: typeof focused, label: string, placeholder: string): TemplateResult =>
    html`<label
      >${label}
      <input
        class="stet-field"
        dir="auto"
        autocomplete="off"
        type=${name === 'width' ? 'number' : 'text'}
        name=${name}
        placeholder=${placeholder}
        ?autofocus=${name === focused}
        .value=${String(image[name] ?? '')}
    /></label>`
  const content = html`<form
    novalidate
    @input=${read}
    @keydown=${({ key, isComposing }: KeyboardEvent) => void (isCancelled = key === 'Escape' && !isComposing)}
    @submit=${(event: Event) => (event.preventDefault(), panel.close())}
  >
    ${field('alt', 'Alt text', 'What the image shows')} ${field('title', 'Caption', 'Shown below it')}
    <div class="stet-image-row">
      ${field('width', 'Width in pixels', 'Its own')}
      <button class="stet-button stet-primary">Done</button>
    </div>
  </form>`
  const panel = openPanel(
    editing,
    'Image',
    content,
    () => isCancelled || Object.keys(patch).length === 0 || change(patch),
  )
}
