import { css, type CSSResult } from 'lit'

/**
 * The design tokens. A host page overrides any of them on `stet-editor`. Colours follow the element's `color-scheme`.
 * Every text colour meets WCAG AA on every surface.
 */
export const theme = css`
  :where(stet-app, stet-editor:not(stet-app *)) {
    color-scheme: light dark;
    --stet-font-text: Charter, 'Bitstream Charter', 'Sitka Text', Cambria, 'Noto Serif', Georgia, serif;
    --stet-font-ui: Inter, system-ui, -apple-system, 'Segoe UI', 'Noto Sans', sans-serif;
    --stet-font-code: ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
    --stet-text-size: 17px;
    --stet-ui-size: 14px;
    --stet-small-size: 12.5px;
    --stet-measure: 680px;
    --stet-radius: 6px;
    --stet-radius-large: 10px;
    --stet-shadow: 0 1px 2px light-dark(#1c1a1712, #0006), 0 8px 24px light-dark(#1c1a1718, #0007);

    --stet-paper: light-dark(#fdfcfa, #1b1a19);
    --stet-raised: light-dark(#ffffff, #262523);
    --stet-sunken: light-dark(#f4f2ed, #222120);
    --stet-hover: light-dark(#1c1a170f, #ffffff14);
    --stet-line: light-dark(#e5e1d8, #393734);
    --stet-line-strong: light-dark(#8f897d, #7d786f);
    --stet-ink: light-dark(#23211e, #e9e6e0);
    --stet-ink-soft: light-dark(#656057, #a9a49a);

    --stet-accent: light-dark(#2457c5, #8fb2ff);
    --stet-accent-soft: light-dark(#e8eefb, #232e46);
    --stet-on-accent: light-dark(#ffffff, #12192b);
    --stet-agent: light-dark(#6d3fc0, #c2a6ff);
    --stet-agent-soft: light-dark(#f1ebfc, #2f2745);
    --stet-added: light-dark(#17693a, #7fd6a0);
    --stet-added-soft: light-dark(#e2f4e7, #1c3225);
    --stet-removed: light-dark(#b0281f, #ff9d94);
    --stet-removed-soft: light-dark(#fceae7, #3d2220);
    --stet-warning: light-dark(#845200, #e9bd62);
    --stet-warning-soft: light-dark(#fdf2d5, #382e17);
    --stet-highlight: light-dark(#fbe9a2, #574816);
    --stet-selection: light-dark(#2457c52e, #8fb2ff47);
  }
`

/** Puts styles on the document or shadow root that a light-DOM element is in, once. */
export function adoptStyles(element: Element, ...styles: CSSResult[]): void {
  const root = element.getRootNode() as Document | ShadowRoot
  for (const { styleSheet } of styles) {
    if (!root.adoptedStyleSheets.includes(styleSheet!)) root.adoptedStyleSheets.push(styleSheet!)
  }
}
