import { css, html } from 'lit'
import type { Session } from '../../src/app/session.ts'
import { openDialog } from '../ui/dialog.ts'
import { $drawAll, $theme, THEMES, type Theme } from './settings.ts'
import type { StetApp } from './stet-app.ts'

const styles = css`
  .stet-settings {
    display: grid;
    gap: 18px;
    > div {
      display: grid;
      gap: 5px;
    }
    label {
      display: flex;
      align-items: center;
      gap: 8px;
      font-weight: 500;
    }
    [type='checkbox'] {
      width: 16px;
      height: 16px;
      margin: 0;
    }
  }
`

/** Each setting holds for every document in this browser, and takes effect at once. */
export function showSettings(app: StetApp, { $person }: Session): void {
  const fieldOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement
  const setName = (event: Event): void => {
    const name = fieldOf(event).value.trim()
    if (name) $person.set({ ...$person.get(), name })
  }
  const finish = (event: Event): void => {
    event.preventDefault()
    dialog.close()
  }
  const content = html`<form class="stet-settings" @submit=${finish}>
    <div>
      <label for="stet-name">Your name</label>
      <input
        id="stet-name"
        class="stet-field"
        dir="auto"
        maxlength="80"
        autocomplete="name"
        aria-describedby="stet-name-hint"
        .value=${$person.get().name}
        @input=${setName}
      />
      <p id="stet-name-hint" class="stet-hint">Shown at your caret and on your comments and suggestions.</p>
    </div>
    <div>
      <label for="stet-theme">Theme</label>
      <select id="stet-theme" class="stet-field" @change=${(event: Event) => $theme.set(fieldOf(event).value as Theme)}>
        ${Object.entries(THEMES).map(
          ([value, name]) => html`<option value=${value} ?selected=${value === $theme.get()}>${name}</option>`,
        )}
      </select>
    </div>
    <div>
      <label>
        <input
          type="checkbox"
          aria-describedby="stet-draw-hint"
          .checked=${$drawAll.get()}
          @change=${(event: Event) => $drawAll.set(fieldOf(event).checked)}
        />
        Draw the whole document
      </label>
      <p id="stet-draw-hint" class="stet-hint">
        For screen readers. Otherwise a long document is drawn only near the screen, which keeps it quick.
      </p>
    </div>
    <button class="stet-button stet-primary" style="justify-self: end">Done</button>
  </form>`
  const dialog = openDialog({ owner: app, title: 'Settings', content, styles })
}
