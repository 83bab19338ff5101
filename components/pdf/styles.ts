import { css } from 'lit'

export const styles = css`
  stet-pdf-options {
    display: grid;
    grid-template: 100% / 280px minmax(0, 1fr);
    height: 100%;
    @media (width < 640px) {
      grid-template: minmax(0, 2fr) minmax(0, 3fr) / 100%;
    }
  }
  .stet-pdf-settings {
    display: flex;
    flex-direction: column;
    gap: 10px;
    padding: 20px 20px 0;
    overflow: auto;
    @media (width < 640px) {
      order: 1;
    }
    > label {
      display: flex;
      align-items: center;
      gap: 8px;
      min-height: 24px;
      input {
        margin: 0;
      }
    }
    > hr {
      width: 100%;
      margin: 4px 0;
      border: 0;
      border-top: 1px solid var(--stet-line);
    }
    > .stet-hint {
      margin: -8px 0 0 21px;
    }
    > .stet-actions {
      position: sticky;
      bottom: 0;
      margin: 0;
      padding: 6px 0 20px;
      background: var(--stet-raised);
    }
  }
  .stet-pdf-choice {
    display: grid;
    grid-template-columns: 1fr 140px;
    align-items: center;
  }
  .stet-pdf-outcome {
    display: grid;
    gap: 8px;
    margin-top: auto;
    progress {
      width: 100%;
    }
  }
  .stet-pdf-loss,
  .stet-pdf-error {
    margin: 0;
    padding: 6px 10px;
    border-radius: var(--stet-radius);
    background: var(--stet-warning-soft);
    color: var(--stet-warning);
    font-size: var(--stet-small-size);
    overflow-wrap: anywhere;
  }
  .stet-pdf-error {
    background: var(--stet-removed-soft);
    color: var(--stet-removed);
  }
  stet-pdf-preview {
    display: block;
    padding: 0 24px;
    overflow: auto;
    background: var(--stet-sunken);
    &.stet-focusable:focus-visible {
      outline-offset: -2px;
    }
  }
  .stet-pdf-page {
    max-width: 620px;
    margin: 24px auto;
    overflow: hidden;
    background: white;
    box-shadow: var(--stet-shadow);
    transition: opacity 0.15s 0.2s;
    [aria-busy='true'] > & {
      opacity: 0.6;
    }
    canvas {
      display: block;
      width: 100%;
    }
  }
`
