import { css } from 'lit'

/** The page: the text, and in a wide editor the margin beside it. Every rule stays inside `<stet-editor>`. */
export const editorStyles = css`
  stet-editor {
    display: block;
    container: stet / inline-size;
    background: var(--stet-paper);
    color: var(--stet-ink);

    .stet-page {
      position: relative;
      display: grid;
      grid-template-columns: minmax(20px, 1fr) minmax(0, var(--stet-measure)) minmax(20px, 1fr);
      min-height: 100%;
    }
    .stet-text {
      display: grid;
      grid-area: 1 / 2;
      grid-template-columns: minmax(0, 1fr);
      isolation: isolate;
    }
    .ProseMirror {
      position: relative;
      padding: 28px 0 var(--stet-foot-room, 48px);
      outline: none;
      font: var(--stet-text-size) / 1.65 var(--stet-font-text);
      font-variant-ligatures: none;
      white-space: break-spaces;
      overflow-wrap: break-word;
      caret-color: var(--stet-accent);
      ::selection {
        background: var(--stet-selection);
      }
    }
    .ProseMirror-hideselection * {
      caret-color: transparent;
    }
    img.ProseMirror-separator {
      display: inline !important;
      margin: 0 !important;
      border: none !important;
    }
    .stet-gap {
      overflow-anchor: none;
    }
    .stet-caret {
      position: relative;
      margin: 0 -1px;
      border-left: 2px solid var(--stet-peer);
      pointer-events: none;
      user-select: none;
      &::after {
        content: attr(data-name);
        position: absolute;
        bottom: 100%;
        left: -2px;
        z-index: 1;
        padding: 0 4px;
        border-radius: 3px 3px 3px 0;
        background: var(--stet-peer);
        color: #fff;
        font: 600 10.5px / 14px var(--stet-font-ui);
        white-space: nowrap;
      }
    }
    .stet-peer-selection {
      background: color-mix(in srgb, var(--stet-peer) 20%, transparent);
    }
  }
  stet-app stet-editor {
    --stet-foot-room: 35vh;
  }
  @container stet (width >= 720px) {
    stet-editor .stet-page {
      grid-template-columns: minmax(64px, 1fr) minmax(0, var(--stet-measure)) minmax(32px, 1fr);
      .ProseMirror {
        padding-top: 56px;
      }
    }
  }
  @container stet (width >= 1000px) {
    stet-editor .stet-page {
      grid-template-columns: minmax(64px, 1fr) minmax(0, var(--stet-measure)) minmax(348px, 1fr);
      > stet-margin {
        grid-area: 1 / 3;
        width: 300px;
        margin-left: 32px;
      }
    }
  }
  @media print {
    stet-editor {
      background: none;
      color-scheme: light;
      .stet-page,
      .stet-text {
        display: block;
      }
      .stet-page .ProseMirror {
        padding: 0;
      }
      stet-margin,
      stet-editing,
      .stet-caret {
        display: none;
      }
    }
  }
`
