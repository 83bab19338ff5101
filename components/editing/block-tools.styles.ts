import { css } from 'lit'

export const blockToolStyles = css`
  stet-block-tools {
    position: absolute;
    inset: 0 auto auto 0;
    z-index: 2;
    font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
    user-select: none;
    &[data-away] {
      display: none;
    }
    > div {
      position: absolute;
      display: flex;
      pointer-events: none;
    }
    button {
      pointer-events: auto;
    }
    @media print {
      display: none;
    }

    .stet-gutter {
      translate: calc(-100% - 6px) -50%;
      .stet-button {
        width: 24px;
        min-height: 26px;
        padding: 0;
      }
    }
    .stet-grip {
      cursor: grab;
      touch-action: none;
    }
    &[data-busy] .stet-grip {
      cursor: grabbing;
      opacity: 0;
    }
    &[data-busy] :is(.stet-plus, .stet-table-edge, .stet-column-grip) {
      visibility: hidden;
    }
    .stet-code-tools {
      align-items: start;
      justify-content: end;
      > span {
        display: flex;
        margin: -14px 4px 0;
        padding: 1px;
        border-radius: var(--stet-radius);
        box-shadow: none;
      }
    }
    .stet-callout-kind button {
      flex: 1;
      justify-content: end;
      min-height: 0;
      padding: 0 4px;
    }

    :is(.stet-table-edge, .stet-column-grip) .stet-button.stet-button {
      min-height: 0;
      padding: 0;
      border-radius: 4px;
    }
    .stet-table-edge .stet-button {
      flex: 1;
      border: 0;
      background-color: var(--stet-sunken);
      color: var(--stet-ink-soft);
    }
    .stet-column-grip {
      justify-content: center;
      translate: 0 -50%;
      .stet-button {
        position: relative;
        width: 28px;
        height: 16px;
        color: var(--stet-ink-soft);
        &::before {
          content: '';
          position: absolute;
          inset: -10px -8px -4px;
        }
      }
    }
    .stet-resize {
      align-items: center;
      justify-content: space-between;
      > span {
        display: grid;
        place-items: center;
        width: 20px;
        height: min(64px, 100%);
        margin: 0 -10px;
        cursor: ew-resize;
        pointer-events: auto;
        touch-action: none;
        &::before {
          content: '';
          width: 6px;
          height: 70%;
          border: 1.5px solid var(--stet-paper);
          border-radius: 5px;
          background: var(--stet-accent);
        }
      }
    }
  }
  @container stet (width < 720px) {
    stet-block-tools {
      .stet-plus {
        display: none;
      }
      .stet-gutter {
        translate: -100% -50%;
        .stet-button {
          width: 20px;
          min-height: 40px;
        }
      }
    }
  }
`
