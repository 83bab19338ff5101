import { css } from 'lit'

export const historyStyles = css`
  stet-history {
    display: grid;
    grid-template: minmax(0, 1fr) / 270px minmax(0, 1fr);
    height: 100%;
    @media (width < 760px) {
      grid-template: minmax(0, 2fr) minmax(0, 4fr) / minmax(0, 1fr);
    }
  }
  .stet-versions,
  .stet-version {
    display: flex;
    flex-direction: column;
  }
  .stet-versions {
    background: var(--stet-sunken);
    box-shadow: 0 0 0 1px var(--stet-line);
    form {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      gap: 6px;
      padding: 12px;
    }
    label {
      grid-column: 1 / -1;
    }
    ul {
      margin: 0;
      padding: 3px 8px 8px;
      overflow: auto;
      list-style: none;
    }
    li button {
      display: grid;
      width: 100%;
      padding: 7px 12px;
      border: 0;
      border-radius: var(--stet-radius);
      background: none;
      color: inherit;
      font: inherit;
      text-align: start;
      overflow-wrap: anywhere;
      cursor: pointer;
      &:hover {
        background: var(--stet-hover);
      }
      &[aria-current='true'] {
        background: var(--stet-accent-soft);
        color: var(--stet-accent);
      }
    }
    strong {
      font-weight: 600;
    }
  }
  .stet-version-bar {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
    padding: 12px 12px 12px 20px;
    border-bottom: 1px solid var(--stet-line);
    select {
      @media (width < 480px) {
        flex: 1;
        width: 0;
      }
    }
    input {
      flex: 1 1 140px;
      width: 0;
      border-color: transparent;
      font-weight: 600;
      &:hover {
        border-color: var(--stet-line-strong);
      }
      &:not(:focus)::placeholder {
        color: inherit;
      }
      @media (width < 480px) {
        flex-basis: 100%;
      }
    }
  }
  .stet-history-error {
    margin: 0;
    padding: 10px 20px;
    background: var(--stet-removed-soft);
    color: var(--stet-removed);
  }
  stet-diff.stet-focusable {
    flex: 1;
    padding: 20px clamp(12px, 3vw, 32px);
    overflow: auto;
    &:focus-visible {
      outline-offset: -2px;
    }
  }
  .stet-diff-row {
    min-height: 1lh;
    margin-bottom: 10px;
    border-inline-start: 2px solid transparent;
    font: 16px / 1.55 var(--stet-font-text);
    overflow-wrap: anywhere;
    > span {
      white-space: pre-wrap;
    }
    &[data-type='heading'] {
      font-size: 19px;
      font-weight: 700;
    }
    &[data-type='source'] {
      font: 13px / 1.55 var(--stet-font-code);
    }
    &[data-kind='changed'] {
      border-color: var(--stet-line-strong);
    }
    &[data-kind='added'] {
      border-color: var(--stet-added);
    }
    &[data-kind='removed'] {
      border-color: var(--stet-removed);
    }
    ins {
      background: var(--stet-added-soft);
      color: var(--stet-added);
      text-underline-offset: 3px;
    }
    del {
      background: var(--stet-removed-soft);
      color: var(--stet-removed);
    }
  }
  stet-diff .stet-folded {
    display: flex;
    align-items: center;
    gap: 12px;
    margin: 14px 0;
    &::before,
    &::after {
      flex: 1;
      border-top: 1px solid var(--stet-line);
      content: '';
    }
  }
`
