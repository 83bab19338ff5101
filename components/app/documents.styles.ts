import { css } from 'lit'

export const documentsStyles = css`
  stet-documents {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
  .stet-documents-top {
    display: flex;
    gap: 8px;
    padding: 16px 20px 12px;
  }
  .stet-search {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
    .stet-icon {
      position: relative;
      margin: 0 -26px 0 10px;
      color: var(--stet-ink-soft);
    }
    .stet-field {
      flex: 1;
      padding-left: 32px;
    }
  }
  .stet-documents-middle {
    padding: 4px 20px 16px;
    overflow: auto;
    overscroll-behavior: contain;
  }
  .stet-templates {
    display: grid;
    grid-auto-columns: minmax(164px, 1fr);
    grid-auto-flow: column;
    gap: 8px;
    margin: -4px -20px 14px;
    padding: 4px 20px;
    overflow-x: auto;
    button {
      display: grid;
      align-content: start;
      gap: 3px;
      padding: 12px 14px;
      border: 1px solid var(--stet-line);
      border-radius: var(--stet-radius-large);
      background: var(--stet-paper);
      color: inherit;
      text-align: start;
      cursor: pointer;
    }
    button:hover {
      border-color: var(--stet-line-strong);
    }
    button:first-child {
      background: var(--stet-accent-soft);
      color: var(--stet-accent);
    }
    strong {
      display: flex;
      align-items: center;
      gap: 4px;
      font: 600 var(--stet-ui-size) / 1.4 var(--stet-font-ui);
    }
  }
  .stet-tabs {
    display: flex;
    gap: 4px;
    padding-bottom: 8px;
    border-bottom: 1px solid var(--stet-line);
    .stet-danger {
      margin-left: auto;
    }
  }
  .stet-list {
    margin: 6px -8px 0;
    padding: 0;
    list-style: none;
    li {
      display: flex;
      align-items: center;
      padding-right: 4px;
      border-radius: var(--stet-radius);
    }
    li:hover {
      background: var(--stet-sunken);
    }
    a {
      display: grid;
      flex: 1;
      grid-template-columns: auto minmax(0, 1fr) auto;
      align-items: center;
      gap: 1px 12px;
      padding: 10px 12px 10px 8px;
      border-radius: inherit;
      color: inherit;
      text-decoration: none;
    }
    a > .stet-icon {
      color: var(--stet-ink-soft);
    }
    [aria-current='true'] > :is(.stet-icon, strong) {
      color: var(--stet-accent);
    }
    :is(strong, .stet-excerpt) {
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    strong {
      font-weight: 500;
    }
    .stet-excerpt {
      grid-column: 2 / -1;
    }
    @media (width < 640px) {
      a > .stet-hint {
        grid-column: 2 / -1;
      }
    }
  }
  .stet-documents-foot {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 12px 20px;
    border-top: 1px solid var(--stet-line);
    background: var(--stet-sunken);
    > div {
      flex: 1 1 300px;
      max-height: 30dvh;
      margin-right: 12px;
      overflow: auto;
    }
    p {
      margin: 0;
    }
  }
`
