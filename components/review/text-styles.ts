import { css } from 'lit'

/** The review's markings in the text. None of them is told from the text by colour alone. */
export const textStyles = css`
  .stet-struck,
  .stet-inserted,
  .stet-restyled,
  .stet-commented,
  .stet-written {
    border-radius: 2px;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  .stet-commented {
    background: color-mix(in srgb, var(--stet-highlight) 45%, transparent);
    box-shadow: 0 2px 0 var(--stet-highlight);
    &.stet-active {
      background: var(--stet-highlight);
    }
  }
  .stet-block-commented {
    box-shadow: 0 2px 0 var(--stet-highlight);
    &.stet-active {
      background: color-mix(in srgb, var(--stet-highlight) 45%, transparent);
    }
  }
  .stet-struck {
    color: var(--stet-removed);
    text-decoration: line-through;
    text-decoration-thickness: 1px;
    &.stet-active {
      background: var(--stet-removed-soft);
      box-shadow: 0 0 0 2px var(--stet-removed-soft);
    }
  }
  .stet-inserted {
    background: var(--stet-added-soft);
    color: var(--stet-added);
    text-decoration: underline 1px;
    text-underline-offset: 0.22em;
    white-space: pre-wrap;
    &.stet-active {
      box-shadow: 0 0 0 1.5px var(--stet-added);
      text-decoration: none;
    }
  }
  .stet-struck + .stet-inserted {
    margin-inline-start: 0.15em;
  }
  .ProseMirror stet-block[data-empty] > .stet-content:has(.stet-inserted)::before {
    display: none;
  }
  .stet-restyled {
    background: var(--stet-added-soft);
    text-decoration: underline dotted var(--stet-added) 2px;
    text-underline-offset: 0.22em;
  }
  .stet-outdated.stet-active {
    background: var(--stet-warning-soft);
    text-decoration: underline dotted var(--stet-warning);
  }
  .stet-reshaped,
  .stet-invisible,
  .stet-proposed-image {
    padding: 1px 5px;
    border-radius: var(--stet-radius);
    font: 500 var(--stet-small-size) var(--stet-font-ui);
    letter-spacing: 0;
  }
  .stet-reshaped {
    margin-inline-start: 8px;
    background: var(--stet-added-soft);
    color: var(--stet-added);
    vertical-align: middle;
    white-space: nowrap;
  }
  .stet-invisible {
    background: var(--stet-warning-soft);
    color: var(--stet-warning);
  }
  .stet-proposed-image {
    border: 1px dashed;
  }
  .stet-proposed-link {
    color: var(--stet-accent);
    text-decoration: underline;
  }

  .stet-ghost {
    --tone: var(--stet-added);
    margin: 4px -12px;
    padding-inline: 12px;
    border-radius: var(--stet-radius);
    outline: 1px dashed color-mix(in srgb, var(--tone) 55%, transparent);
    outline-offset: -1px;
    background: color-mix(in srgb, var(--stet-added-soft) 60%, transparent);
    isolation: isolate;
    cursor: default;
    &.stet-arriving {
      --tone: var(--stet-accent);
      background: color-mix(in srgb, var(--stet-accent-soft) 60%, transparent);
    }
    &.stet-active {
      outline: 1.5px solid var(--tone);
    }
    stet-block[data-figure] > .stet-content {
      line-height: inherit;
    }
    stet-block[data-type='heading'] {
      --above: 7px;
      --below: 7px;
    }
    .stet-chrome {
      pointer-events: none;
    }
  }
  stet-block.stet-leaving > .stet-content {
    color: var(--stet-accent);
    text-decoration: line-through double 1px;
  }
  stet-block.stet-going:is([data-empty], [data-type='math'], [data-preview], [data-figure]) {
    border-radius: var(--stet-radius);
    outline: 1px dashed var(--stet-removed);
    background: var(--stet-removed-soft);
  }
  stet-image.stet-struck {
    outline: 2px dashed var(--stet-removed);
    opacity: 0.6;
  }
  stet-block.stet-by-agent::after {
    content: '' / 'Written by an agent';
    position: absolute;
    inset-block: var(--above) var(--below);
    inset-inline-start: -10px;
    width: 2px;
    border-radius: 1px;
    background: var(--stet-agent);
    opacity: 0.45;
  }

  .stet-written {
    background: light-dark(oklch(93% 0.05 var(--hue)), oklch(33% 0.06 var(--hue)));
  }
  .stet-written-by-agent {
    box-shadow: 0 1px 0 var(--stet-agent);
  }
  @media print {
    :is(.stet-ghost, .stet-inserted, .stet-reshaped, del.stet-struck),
    stet-block.stet-by-agent::after {
      display: none;
    }
    .ProseMirror
      :is(.stet-struck, .stet-restyled, .stet-commented, .stet-block-commented, .stet-leaving > .stet-content) {
      background: none;
      box-shadow: none;
      color: inherit;
      text-decoration: none;
    }
  }
`
