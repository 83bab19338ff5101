import { css } from 'lit'

/** What the page needs for its first paint. */
export const appStyles = css`
  stet-app {
    --stet-bar: 52px;
    --stet-top-inset: var(--stet-bar);
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    background: var(--stet-paper);
    color: var(--stet-ink);
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    > main {
      display: grid;
      flex: 1;
      grid-template-columns: minmax(0, 1fr);
    }
  }
  stet-header {
    position: sticky;
    top: 0;
    z-index: 20;
  }
  .stet-bar {
    display: flex;
    align-items: center;
    gap: 2px;
    box-sizing: border-box;
    height: var(--stet-bar);
    padding: 0 10px;
    border-bottom: 1px solid var(--stet-line);
    background: var(--stet-paper);
    contain: strict;
    .stet-title {
      flex: 1;
      min-width: 0;
      margin: 0 10px;
      overflow: hidden;
      font-weight: 600;
      text-align: left;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
  .stet-bar [data-command='documents'] {
    min-width: 32px;
    @media (width >= 1200px) {
      aspect-ratio: auto;
      padding: 0 10px 0 8px;
    }
  }
  .stet-save {
    flex: none;
    width: 74px;
    height: 20px;
    color: var(--stet-ink-soft);
    font: var(--stet-small-size) / 20px var(--stet-font-ui);
    text-align: center;
    white-space: nowrap;
    contain: strict;
    &.stet-changing {
      opacity: 0;
    }
    &.stet-failed {
      color: var(--stet-removed);
      font-weight: 600;
    }
  }
  .stet-group {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-left: 10px;
  }
  .stet-access {
    display: flex;
    align-items: center;
    gap: 8px;
    color: var(--stet-ink-soft);
    white-space: nowrap;
    select {
      padding: 0 26px 0 10px;
      appearance: none;
    }
    .stet-icon {
      margin: 0 12px 0 -30px;
      pointer-events: none;
    }
  }
  .stet-split {
    gap: 0;
    margin-right: 4px;
    :first-child.stet-button {
      border-radius: var(--stet-radius) 0 0 var(--stet-radius);
    }
    .stet-button.stet-square {
      border: 1px solid var(--stet-line);
      border-left: 0;
      border-radius: 0 var(--stet-radius) var(--stet-radius) 0;
      background-color: var(--stet-raised);
      .stet-icon {
        width: 14px;
      }
    }
  }
  .stet-lost {
    max-width: 440px;
    margin: 24dvh auto auto;
    padding: 0 24px;
    h1 {
      font: 600 26px / 1.25 var(--stet-font-text);
    }
    p {
      margin-bottom: 24px;
      color: var(--stet-ink-soft);
    }
  }
  @media (width < 1200px) {
    .stet-bar .stet-wide {
      display: none;
    }
  }
  @media (width < 1000px) {
    .stet-bar .stet-large {
      display: none;
    }
  }
  @media (width < 760px) {
    .stet-bar .stet-medium {
      display: none;
    }
    .stet-group {
      margin: 0;
    }
  }
  @media print {
    :root,
    body,
    stet-app {
      display: block;
      background: none;
      color-scheme: light !important;
    }
    stet-header {
      display: none;
    }
  }
`
