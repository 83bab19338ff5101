import { css } from 'lit'

export const marginStyles = css`
  stet-margin {
    position: relative;
    display: block;
    min-width: 0;
    padding-top: 8px;
    outline: none;
    color: var(--stet-ink);
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
  }
  stet-review-bar {
    position: sticky;
    top: calc(var(--stet-top-inset, 0px) + 8px);
    z-index: 2;
    display: block;
    &:has(.stet-bar-row) {
      border: 1px solid var(--stet-line);
      border-radius: var(--stet-radius-large);
      background: var(--stet-raised);
      /* Hides the cards that scroll up behind it. */
      box-shadow: 0 -6px 0 4px var(--stet-paper);
    }
  }
  .stet-bar-row {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 4px;
    & + & {
      border-top: 1px solid var(--stet-line);
    }
    > :first-child {
      flex: 0 1 auto;
      min-width: 0;
      margin-inline-end: auto;
    }
  }
  .stet-button.stet-summary {
    color: var(--stet-ink);
    font-variant-numeric: tabular-nums;
    &.stet-filtered {
      background: var(--stet-accent-soft);
      color: var(--stet-accent);
    }
    span {
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }
  .stet-mode > span {
    padding-inline-start: 9px;
    color: var(--stet-added);
    font-size: var(--stet-small-size);
    font-weight: 500;
  }
  .stet-legend {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    margin: 0;
    padding: 0 4px;
    list-style: none;
    li {
      max-width: 100%;
      padding: 1px 6px;
    }
  }
  .stet-when-narrow {
    display: none;
  }
  .stet-cards > .stet-card {
    position: absolute;
    inset-inline: 0;
    contain: layout style;
    &[data-away] {
      visibility: hidden;
    }
  }

  @container stet (width < 1000px) {
    stet-margin {
      position: sticky;
      bottom: 8px;
      z-index: 3;
      grid-area: 1 / 1 / 2 / -1;
      place-self: end;
      box-sizing: border-box;
      width: min(100% - 16px, 440px);
      margin: 8px;
      padding: 0;
      &:has(.stet-bar-row, .stet-card) {
        border: 1px solid var(--stet-line);
        border-radius: var(--stet-radius-large);
        background: var(--stet-raised);
        box-shadow: var(--stet-shadow);
      }
    }
    stet-margin stet-review-bar:has(.stet-bar-row) {
      position: static;
      border: 0;
      box-shadow: none;
    }
    .stet-when-narrow {
      display: contents;
    }
    .stet-cards {
      display: flex;
      flex-direction: column;
      max-height: 45dvh;
      overflow: auto;
      overscroll-behavior: contain;
      border-radius: 0 0 var(--stet-radius-large) var(--stet-radius-large);
    }
    .stet-cards > .stet-card.stet-card {
      position: static;
      display: none;
      flex: none;
      visibility: visible;
      border-width: 1px 0 0;
      border-color: var(--stet-line);
      border-radius: 0;
      outline-offset: -2px;
      box-shadow: none;
      &:is([data-active], [data-current]) {
        display: grid;
      }
      &[data-current] {
        order: 1;
        flex: 1 0 auto;
        align-content: start;
      }
    }
    /* Accept and Reject stay under the finger from one change to the next. */
    .stet-cards:has(> [data-current]) {
      height: min(280px, 45dvh);
    }
  }
`

export const cardStyles = css`
  .stet-card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
    box-sizing: border-box;
    padding: 7px 10px 9px;
    border: 1px solid var(--stet-line);
    border-radius: var(--stet-radius-large);
    outline: none;
    background: var(--stet-raised);
    overflow-wrap: anywhere;
    &[data-active] {
      z-index: 1;
      border-color: var(--stet-line-strong);
      box-shadow: var(--stet-shadow);
    }
    &:focus-visible {
      border-color: var(--stet-accent);
      outline: 1px solid var(--stet-accent);
    }
    p {
      margin: 0;
    }
  }
  stet-suggestion-card.stet-card {
    gap: 7px;
    background: var(--stet-sunken);
  }
  .stet-card-head {
    display: flex;
    align-items: center;
    gap: 4px;
    min-width: 0;
    min-height: 26px;
    > .stet-hint {
      flex: none;
      margin-inline-start: 3px;
    }
    > :is(.stet-aside, time:last-child),
    > .stet-author + .stet-button {
      margin-inline-start: auto;
    }
    .stet-remark > & > .stet-button {
      margin-inline-end: -4px;
    }
  }
  .stet-aside {
    display: flex;
    flex: none;
    @media (hover: hover) {
      .stet-card:not(:hover, :focus-within, [data-active]) &:not(:has([aria-expanded='true'])) {
        opacity: 0;
      }
    }
  }
  .stet-author {
    display: flex;
    align-items: center;
    gap: 5px;
    min-width: 0;
    color: var(--stet-ink);
    font-size: var(--stet-small-size);
    font-weight: 600;
  }
  .stet-author bdi,
  .stet-one-line {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .stet-badge {
    display: flex;
    flex: none;
    padding: 2px;
    border-radius: var(--stet-radius);
    background: var(--stet-agent-soft);
    color: var(--stet-agent);
  }
  .stet-button.stet-accept,
  .stet-button.stet-accept:hover:not(:disabled) {
    border-color: transparent;
    background-color: var(--stet-added-soft);
    color: var(--stet-added);
  }
  .stet-card-actions {
    display: flex;
    gap: 4px;
  }
  .stet-excerpt {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    font-family: var(--stet-font-text);
    white-space: pre-wrap;
    &:empty {
      display: none;
    }
    [data-active] > & {
      -webkit-line-clamp: 12;
    }
    del {
      color: var(--stet-removed);
    }
    ins {
      background: var(--stet-added-soft);
      color: var(--stet-added);
      text-decoration: none;
    }
    del + ins {
      margin-inline-start: 0.2em;
    }
    code {
      font: 0.9em var(--stet-font-code);
    }
  }
  .stet-change-kind,
  .stet-reason,
  .stet-disclosure,
  .stet-caution,
  .stet-quote {
    color: var(--stet-ink-soft);
    font-size: var(--stet-small-size);
  }
  .stet-change-kind {
    font-weight: 500;
  }
  .stet-disclosure code {
    color: var(--stet-ink);
    font: 0.95em var(--stet-font-code);
    white-space: pre-wrap;
  }
  .stet-caution {
    padding: 4px 8px;
    border-radius: var(--stet-radius);
    background: var(--stet-warning-soft);
    color: var(--stet-warning);
  }
  .stet-quote {
    display: -webkit-box;
    margin: 3px 0 0;
    padding-inline-start: 8px;
    overflow: hidden;
    border-inline-start: 3px solid var(--stet-highlight);
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  .stet-remark-text,
  .stet-reason {
    white-space: pre-wrap;
  }
  .stet-field.stet-text-box {
    width: 100%;
    max-height: 12em;
    field-sizing: content;
    resize: none;
  }
  .stet-card:not(:focus-visible) > .stet-keys {
    display: none;
  }
  .stet-keys kbd {
    color: var(--stet-ink);
    font: inherit;
    font-weight: 600;
  }
  stet-listening {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    .stet-heard {
      color: var(--stet-added);
    }
  }
`
