import { css } from 'lit'

/** Buttons, fields and panels. Add it to an element's `styles`, or pass it to `adoptStyles` in the light DOM. */
export const ui = css`
  .stet-icon {
    flex: none;
    stroke-width: 1.75;
  }
  .stet-button,
  .stet-field {
    box-sizing: border-box;
    min-height: 32px;
    margin: 0;
    border: 1px solid var(--stet-line);
    border-radius: var(--stet-radius);
    background: var(--stet-raised);
    color: var(--stet-ink);
    font: var(--stet-ui-size) / 1.4 var(--stet-font-ui);
  }
  .stet-button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 0 12px;
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
    &.stet-quiet {
      border-color: transparent;
      background: none;
      color: var(--stet-ink-soft);
    }
    &:is(:hover, [aria-expanded='true']):not(:disabled) {
      background-image: linear-gradient(var(--stet-hover) 0 0);
      color: var(--stet-ink);
    }
    &[aria-pressed='true'][aria-pressed] {
      background-color: var(--stet-accent-soft);
      color: var(--stet-accent);
    }
    &.stet-primary,
    &.stet-primary:hover:not(:disabled) {
      border-color: transparent;
      background-color: var(--stet-accent);
      color: var(--stet-on-accent);
    }
    &.stet-danger,
    &.stet-danger:hover:not(:disabled) {
      color: var(--stet-removed);
    }
    &.stet-small {
      min-height: 26px;
      padding: 0 8px;
      font-size: var(--stet-small-size);
    }
    &.stet-square {
      aspect-ratio: 1;
      padding: 0;
    }
    &:disabled {
      opacity: 0.5;
      cursor: default;
    }
  }
  .stet-field {
    min-width: 0;
    padding: 5px 9px;
    border-color: var(--stet-line-strong);
    &::placeholder {
      color: var(--stet-ink-soft);
      opacity: 1;
    }
  }
  :is(.stet-button, .stet-field, .stet-focusable):focus-visible {
    outline: 2px solid var(--stet-accent);
    outline-offset: 1px;
  }
  .stet-field:focus-visible {
    outline-offset: -1px;
  }
  .stet-panel {
    box-sizing: border-box;
    border: 1px solid var(--stet-line);
    border-radius: var(--stet-radius-large);
    background: var(--stet-raised);
    box-shadow: var(--stet-shadow);
    color: var(--stet-ink);
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    accent-color: var(--stet-accent);
  }
  .stet-hint {
    margin: 0;
    color: var(--stet-ink-soft);
    font: var(--stet-small-size) / 1.45 var(--stet-font-ui);
  }
  .stet-unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (pointer: coarse) {
    .stet-button,
    .stet-field {
      min-height: 40px;
    }
    .stet-button.stet-small {
      min-height: 34px;
    }
    /* Safari on a phone zooms in on a field whose text is smaller. */
    .stet-field {
      font-size: 16px;
    }
  }
`
