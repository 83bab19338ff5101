/** The look of an exported page. It gives marks to no class, since `readHtml` would read those as the writer's. */
export const PAGE_STYLE = `
:root { color-scheme: light dark; --ink: #1f2328; --soft: #59636e; --paper: #fff; --tint: #f4f5f7; --rule: #d5d9de;
  --blue: #0b5cad; --green: #1a7338; --purple: #7040c0; --amber: #8a5a00; --red: #b42328; --marker: #fff0a3 }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e4e7eb; --soft: #9ba5b0; --paper: #16181c; --tint: #22262c; --rule: #3b424b;
    --blue: #79b8ff; --green: #7bd88f; --purple: #c5a3ff; --amber: #e8b95a; --red: #ff8f8a; --marker: #5c4d0c }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 1.0625rem/1.65 system-ui, sans-serif; overflow-wrap: break-word }
main { max-width: 44rem; margin: 0 auto; padding: 3rem 1.25rem 5rem }
h1, h2, h3, h4, h5, h6 { margin: 1.6em 0 .5em; line-height: 1.25; break-after: avoid }
h1 { font-size: 2.1em; letter-spacing: -.02em }
h2 { font-size: 1.5em; letter-spacing: -.01em }
h3 { font-size: 1.2em }
h4, h5, h6 { font-size: 1em }
h5, h6 { color: var(--soft) }
main > :first-child { margin-top: 0 }
p, ul, ol, pre, table, blockquote, figure { margin: .9em 0 }
a { color: var(--blue); text-underline-offset: .15em }
mark { background: var(--marker); color: inherit }
sub, sup { line-height: 0 }
ul, ol { padding: 0 }
li { margin-block: .2em; margin-inline: 1.7em 0; position: relative }
li > ul, li > ol { margin: 0 }
ul > li:has(> input) { list-style: none }
ul > li > input { position: absolute; inset-inline-start: -1.6em; top: .5em; margin: 0 }
code { font: .88em/1.55 ui-monospace, Menlo, Consolas, monospace; background: var(--tint); border-radius: 4px; padding: .12em .3em }
pre { background: var(--tint); border-radius: 8px; padding: .9em 1.1em; overflow-x: auto; tab-size: 4; line-height: 1.45 }
pre code { padding: 0 }
pre[data-raw], code[data-html], [data-image] { color: var(--soft) }
[data-image] { border: 1px dashed var(--rule); border-radius: 4px; padding: 0 .4em }
[data-image]:empty::before { content: 'Image' }
blockquote { border-inline-start: 3px solid var(--rule); padding-inline-start: 1em; color: var(--soft) }
[data-callout] { border-color: var(--accent); background: var(--tint); color: inherit; padding: .7em 1em .1em; border-radius: 4px }
[data-callout]::before { content: attr(data-callout); display: block; margin-bottom: -.7em; color: var(--accent); font-weight: 600; text-transform: capitalize }
[data-callout=note] { --accent: var(--blue) }
[data-callout=tip] { --accent: var(--green) }
[data-callout=important] { --accent: var(--purple) }
[data-callout=warning] { --accent: var(--amber) }
[data-callout=caution] { --accent: var(--red) }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { border: 1px solid var(--rule); padding: .4em .8em; vertical-align: top }
th { background: var(--tint) }
th:not([align]) { text-align: start }
img { max-width: 100%; height: auto }
[data-mermaid] { background: #fff; border-radius: 8px; padding: 1em; text-align: center }
figcaption { color: var(--soft); font-size: .88em }
hr { border: 0; border-top: 1px solid var(--rule); margin: 2em 0 }
hr[data-pagebreak] { border-top-style: dashed }
div[data-tex] { margin: 1em 0; text-align: center; overflow: auto hidden }
[role=doc-noteref] { text-decoration: none; padding-inline: .1em }
[role=doc-footnote] { position: relative; padding-inline-start: 1.8em; color: var(--soft); font-size: .88em }
:not([role=doc-footnote]) + [role=doc-footnote] { border-top: 1px solid var(--rule); margin-top: 2em }
[role=doc-backlink] { position: absolute; inset-inline-start: 0; font-size: 1em; line-height: inherit }
:not([role=doc-footnote]) + [role=doc-footnote] > [role=doc-backlink] { top: .9em }
[role=doc-footnote]:target { color: var(--ink) }
pre .keyword, pre .deleted { color: var(--red) }
pre .string, pre .inserted { color: var(--green) }
pre .number, pre .property { color: var(--blue) }
pre .function { color: var(--purple) }
pre .type { color: var(--amber) }
pre .comment { color: var(--soft) }
@media print {
  main { max-width: none; padding: 0 }
  pre { white-space: pre-wrap }
  table { display: table }
  hr[data-pagebreak] { border: 0; margin: 0 }
}
`
