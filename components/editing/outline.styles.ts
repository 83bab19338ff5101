import { css } from 'lit'
import { ROOM_FOR_OUTLINE_PX } from './outline-preference.ts'

export const ROW_PX = matchMedia('(pointer: coarse)').matches ? 40 : 28

export const outlineStyles = css`
  stet-outline {
    position: sticky;
    top: calc(var(--stet-top-inset, 0px) + 12px);
    z-index: 9;
    grid-area: 1 / 1 / 2 / -1;
    place-self: start;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: 300px;
    max-width: calc(100% - 24px);
    max-height: calc(100dvh - var(--stet-top-inset, 0px) - 24px);
    margin: 12px 0 0 12px;
    padding: 4px;
    font: 13px / 1.45 var(--stet-font-ui);
    > div:first-child {
      display: flex;
      align-items: center;
      justify-content: space-between;
      padding-left: 10px;
      font-weight: 600;
    }
    > p.stet-hint {
      padding: 4px 10px 10px;
    }
    @media print {
      display: none;
    }
  }
  @container stet (width >= ${ROOM_FOR_OUTLINE_PX}px) {
    stet-outline.stet-panel {
      z-index: 1;
      grid-column: 1;
      width: min(260px, 100% - 72px);
      border-color: transparent;
      background: none;
      box-shadow: none;
      &:not(:hover, :focus-within) button {
        opacity: 0;
      }
    }
  }
  .stet-outline-list {
    min-height: 0;
    overflow: hidden auto;
    overscroll-behavior: contain;
    outline: none;
    scrollbar-width: thin;
    > div {
      position: relative;
    }
    [role='option'] {
      position: absolute;
      inset-inline: 0;
      box-sizing: border-box;
      padding-inline: calc(10px + var(--depth) * 12px) 8px;
      overflow: hidden;
      border-radius: var(--stet-radius);
      color: var(--stet-ink-soft);
      line-height: ${ROW_PX}px;
      text-overflow: ellipsis;
      white-space: nowrap;
      cursor: pointer;
      &:hover {
        background: var(--stet-hover);
        color: var(--stet-ink);
      }
      &[aria-current] {
        background: var(--stet-accent-soft);
        color: var(--stet-accent);
      }
    }
    &:focus-visible [aria-selected='true'] {
      outline: 2px solid var(--stet-accent);
      outline-offset: -2px;
    }
  }
`
