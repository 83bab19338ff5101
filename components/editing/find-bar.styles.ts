import { css } from 'lit'

export const findStyles = css`
  stet-find-bar {
    position: sticky;
    z-index: 10;
    grid-area: 1 / 1 / 2 / -1;
    align-self: start;
    display: flex;
    justify-content: center;
    gap: 6px 20px;
    padding: 7px 10px;
    border-bottom: 1px solid var(--stet-line);
    background: var(--stet-paper);
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    > div {
      display: flex;
      flex: 0 1 460px;
      align-items: center;
      gap: 4px;
      min-width: 0;
    }
    input {
      flex: 1;
      width: 0;
    }
    @media print {
      display: none;
    }
  }
  .stet-find-field {
    position: relative;
    display: flex;
    flex: 1;
    input {
      padding-right: 64px;
    }
    > span {
      position: absolute;
      inset: 0 3px 0 auto;
      display: flex;
      align-items: center;
      gap: 2px;
    }
    .stet-button.stet-small {
      width: 26px;
      min-height: 26px;
    }
    @media (pointer: coarse) {
      input {
        padding-right: 72px;
      }
      .stet-button.stet-small {
        width: 32px;
      }
    }
  }
  .stet-find-count {
    flex: none;
    width: 104px;
    height: 18px;
    font-variant-numeric: tabular-nums;
    text-align: center;
    white-space: nowrap;
    contain: strict;
    &[data-none] {
      color: var(--stet-removed);
    }
  }
  @container stet (width < 800px) {
    stet-find-bar {
      flex-wrap: wrap;
      > div {
        flex-basis: 100%;
      }
    }
    .stet-find-count {
      width: 90px;
      margin-inline: -4px;
      font-size: 11.5px;
    }
    stet-editor .stet-page:has(> stet-find-bar) > .stet-text {
      padding-top: 88px;
    }
  }
  .stet-match {
    border-radius: 2px;
    background: color-mix(in srgb, var(--stet-warning) 22%, transparent);
    box-shadow: 0 1.5px color-mix(in srgb, var(--stet-warning) 60%, transparent);
  }
  .stet-match.stet-match-current {
    background: var(--stet-accent);
    box-shadow: 0 0 0 1.5px var(--stet-accent);
    color: var(--stet-on-accent);
  }
  @media print {
    .stet-match.stet-match {
      all: unset;
    }
  }
`
