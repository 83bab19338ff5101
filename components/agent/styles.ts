import { css } from 'lit'
import { ui } from '../ui/styles.ts'
import { badgeStyles } from './badge.ts'

/** What the parts of the agent panel share. */
export const panelStyles = [
  ui,
  badgeStyles,
  css`
    :host {
      display: block;
      color: var(--stet-ink);
      font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    }
    p {
      margin: 0;
    }
    code,
    pre {
      font: 12px / 1.5 var(--stet-font-code);
      overflow-wrap: anywhere;
    }
    pre {
      max-height: 280px;
      margin: 0;
      padding: 8px 10px;
      overflow: auto;
      border-radius: var(--stet-radius);
      background: var(--stet-sunken);
      white-space: pre-wrap;
    }
    pre.refused {
      background: var(--stet-removed-soft);
    }
    .stack {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 8px;
    }
    .stack > .stet-button {
      justify-self: start;
    }
  `,
]
