import { css } from 'lit'

/** Blocks are spaced by padding alone, so that their heights add up exactly and quote bars run unbroken. */
export const blockStyles = css`
  stet-block {
    --above: 7px;
    --below: 7px;
    display: block;
    padding-block: calc(var(--above) + var(--room-above, 0px)) calc(var(--below) + var(--room-below, 0px));
    padding-inline: var(--indent, 0) var(--outdent, 0);

    /* An edit then paints only its own block again. The margin leaves room for what hangs out, such as a caret's name. */
    @supports (overflow-clip-margin: 1px) {
      @media screen {
        contain: paint;
        overflow-clip-margin: 200px;
      }
    }
    > .stet-content {
      all: unset;
      display: block;
      unicode-bidi: isolate;
    }
    /* Only these have something to position. */
    &:is([data-inside], [data-held], .stet-by-agent),
    &:is([data-type='code'], [data-type='raw'], [data-type='pagebreak']) > .stet-content {
      position: relative;
    }
    &:is([data-inside='bullet'], [data-inside='ordered']) {
      --above: 3px;
      --below: 3px;
      &[data-first] {
        --above: 7px;
      }
      &[data-last] {
        --below: 7px;
      }
    }
    &[data-inside='quote'],
    &[data-done] {
      color: var(--stet-ink-soft);
    }
    &[data-done] > .stet-content {
      text-decoration: line-through 1px var(--stet-line-strong);
    }
    &[data-inside='footnote'] {
      --above: 3px;
      --below: 3px;
      font-size: 0.88em;
    }
    &[data-type='heading'] {
      --above: 1.1em;
      --below: 4px;
      font-weight: 700;
      line-height: 1.3;
      break-after: avoid;
      &:first-child {
        --above: 0px;
      }
    }
    &[data-level='1'] {
      --above: 0.9em;
      --below: 10px;
      font-size: 2em;
      line-height: 1.2;
      letter-spacing: -0.015em;
    }
    &[data-level='2'] {
      font-size: 1.45em;
      letter-spacing: -0.01em;
    }
    &[data-level='3'] {
      font-size: 1.18em;
    }
    &:is([data-level='5'], [data-level='6']) {
      color: var(--stet-ink-soft);
    }
    &[data-empty][data-type='paragraph']:not([data-inside]):is(:only-child, .ProseMirror-focused > [data-current])
      > .stet-content::before {
      content: 'Write, or type / for blocks' / '';
      position: absolute;
      color: var(--stet-ink-soft);
      pointer-events: none;
    }
    &[data-figure] > .stet-content {
      text-align: center;
      line-height: 0;
    }

    > pre.stet-content {
      padding: 14px 16px;
      border-radius: var(--stet-radius);
      background: var(--stet-sunken);
      font: 13.5px / 1.6 var(--stet-font-code);
      tab-size: 4;
    }
    > [data-label].stet-content::after {
      content: attr(data-label);
      position: absolute;
      inset: 3px 8px auto auto;
      color: var(--stet-ink-soft);
      font: 10.5px / 1.2 var(--stet-font-ui);
    }
    &[data-type='raw'] > .stet-content {
      background: none;
      box-shadow: inset 0 0 0 1px var(--stet-line);
      color: var(--stet-ink-soft);
    }
    &[data-type='definition'] {
      --above: 2px;
      --below: 2px;
      > pre.stet-content {
        padding: 0;
        background: none;
        color: var(--stet-accent);
        font: var(--stet-small-size) / 1.6 var(--stet-font-ui);
        &::before {
          content: attr(data-defines) ' → ';
          color: var(--stet-ink-soft);
          font-weight: 500;
        }
      }
    }
    &[data-preview]:not([data-current], :has(.stet-content > span)) > .stet-content {
      height: 1px;
      padding: 0;
      overflow: hidden;
      opacity: 0;
    }
    &:is([data-type='divider'], [data-type='pagebreak']) > .stet-content {
      border-radius: var(--stet-radius);
      background: linear-gradient(var(--stet-line) 0 0) center / 100% 1px no-repeat;
      caret-color: transparent;
    }
    &:is([data-type='divider'], [data-type='pagebreak']):is(.ProseMirror-focused > [data-current]) > .stet-content {
      background-color: var(--stet-selection);
    }
    &[data-type='pagebreak'] {
      break-after: page;
      > .stet-content::before {
        content: 'Page break';
        position: absolute;
        inset: 50% auto auto 50%;
        padding: 0 10px;
        background: var(--stet-paper);
        color: var(--stet-ink-soft);
        font: var(--stet-small-size) var(--stet-font-ui);
        translate: -50% -50%;
      }
    }
    &[data-type='unknown'] > .stet-content {
      padding: 10px 16px;
      border: 1px dashed var(--stet-line-strong);
      border-radius: var(--stet-radius);
      &::before {
        content: 'This block needs a newer version of Stet. It is kept as it is.';
        display: block;
        color: var(--stet-ink-soft);
        font: var(--stet-small-size) var(--stet-font-ui);
      }
    }

    &[data-type='row'] {
      --above: 0px;
      --below: 0px;
      font: 14.5px / 1.5 var(--stet-font-ui);
      > .stet-content {
        display: grid;
        grid-template-columns: var(--columns);
        border-left: 1px solid var(--stet-line);
      }
      &[data-first] {
        --above: 12px;
        > .stet-content {
          border-top: 1px solid var(--stet-line);
          background: var(--stet-sunken);
          font-weight: 600;
        }
      }
      &[data-last] {
        --below: 12px;
      }
    }
    .stet-cell {
      padding: 7px 10px;
      border: solid var(--stet-line);
      border-width: 0 1px 1px 0;
      &[data-align='center'] {
        text-align: center;
      }
      &[data-align='right'] {
        text-align: right;
      }
    }

    .stet-chrome {
      white-space: normal;
      user-select: none;
    }
    .stet-marker {
      position: absolute;
      inset-inline-start: var(--at);
      top: calc(var(--above) + var(--room-above, 0px));
      display: flex;
      align-items: center;
      justify-content: end;
      width: 21px;
      height: 1lh;
      color: var(--stet-ink-soft);
      white-space: nowrap;
      &::before {
        content: attr(data-marker);
      }
      &[data-kind='bullet'] {
        justify-content: center;
      }
      &[data-kind='footnote'] {
        color: var(--stet-accent);
        font-family: var(--stet-font-ui);
      }
      input {
        width: 16px;
        height: 16px;
        margin: 0 2px;
        accent-color: var(--stet-accent);
        cursor: pointer;
      }
    }
    .stet-rail {
      position: absolute;
      inset-block: 0;
      inset-inline-start: var(--at);
      z-index: -1;
      border-inline-start: 3px solid var(--tone, var(--stet-line));
      &[data-opens] {
        top: 7px;
      }
      &[data-closes] {
        bottom: 7px;
      }
      &[data-callout] {
        --tone: var(--stet-accent);
        inset-inline-end: 0;
        background: color-mix(in srgb, var(--tone) 7%, transparent);
      }
      &[data-callout][data-opens]::before {
        content: attr(data-callout);
        display: block;
        padding: 12px 15px;
        color: var(--tone);
        font: 600 13px / 1.4 var(--stet-font-ui);
        text-transform: capitalize;
      }
      &[data-callout='tip'] {
        --tone: var(--stet-added);
      }
      &[data-callout='important'] {
        --tone: var(--stet-agent);
      }
      &[data-callout='warning'] {
        --tone: var(--stet-warning);
      }
      &[data-callout='caution'] {
        --tone: var(--stet-removed);
      }
    }

    a {
      color: var(--stet-accent);
      text-decoration: underline 1px;
      text-underline-offset: 0.18em;
    }
    mark {
      background: var(--stet-highlight);
      color: var(--stet-ink);
    }
    code {
      padding: 0.12em 0.3em;
      border-radius: 4px;
      background: var(--stet-hover);
      font-family: var(--stet-font-code);
      font-size: 0.82em;
    }
    sub,
    sup {
      line-height: 0;
    }
    .stet-html {
      background: none;
      color: var(--stet-ink-soft);
    }
    .stet-tex:has(.stet-drawn) {
      padding: 0;
      background: none;
      font: inherit;
    }
    .stet-drawn {
      display: none;
    }
    .stet-footnote {
      padding: 0 1px;
      color: var(--stet-accent);
      font: 600 0.68em / 0 var(--stet-font-ui);
      cursor: pointer;
    }
    stet-image {
      display: inline-block;
      max-width: 100%;
      border-radius: 3px;
      line-height: 1.4;
      white-space: normal;
      vertical-align: middle;
      &.ProseMirror-selectednode {
        outline: 2px solid var(--stet-accent);
        outline-offset: 2px;
      }
      img {
        display: block;
        max-width: 100%;
        margin: auto;
        border-radius: 3px;
      }
    }
    .stet-caption,
    .stet-absent {
      display: block;
      color: var(--stet-ink-soft);
      font: var(--stet-small-size) / 1.5 var(--stet-font-ui);
    }
    .stet-caption {
      display: none;
      padding-top: 8px;
    }
    &[data-figure] .stet-caption {
      display: block;
    }
    .stet-absent {
      padding: 2px 8px;
      border: 1px dashed var(--stet-line-strong);
      border-radius: var(--stet-radius);
      button {
        all: unset;
        color: var(--stet-accent);
        text-decoration: underline;
        cursor: pointer;
        &:focus-visible {
          outline: 2px solid;
        }
      }
    }
  }
  @container stet (width < 480px) {
    stet-block[data-type='row'] {
      font-size: 13px;
      .stet-cell {
        padding: 6px;
      }
    }
  }
  stet-block pre::highlight(stet-keyword) {
    color: var(--stet-agent);
  }
  stet-block pre::highlight(stet-string),
  stet-block pre::highlight(stet-inserted) {
    color: var(--stet-added);
  }
  stet-block pre::highlight(stet-number),
  stet-block pre::highlight(stet-type) {
    color: var(--stet-warning);
  }
  stet-block pre::highlight(stet-comment) {
    color: var(--stet-ink-soft);
  }
  stet-block pre::highlight(stet-function),
  stet-block pre::highlight(stet-property) {
    color: var(--stet-accent);
  }
  stet-block pre::highlight(stet-deleted) {
    color: var(--stet-removed);
  }
`
