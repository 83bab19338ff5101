/** Text that would run or fetch if it were ever taken for markup. No `.test` host exists, and no request is let out. */
import { docx, p, r, track } from '../tests/docx/support.ts'

const RUN = 'window.ran=1'
export const SCRIPT_URL = `javascript:${RUN}`
export const TAGS = `"'><img src="http://tags.test/i" onerror="${RUN}"><script>${RUN}</script></title></style><svg onload="${RUN}">`
export const NAME = `<img src=//name.test onerror=${RUN}>`

const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`)

export const HTML = `<base href="http://base.test/"><link rel="stylesheet" href="http://link.test/s"><meta http-equiv="refresh" content="0;url=http://meta.test/">
<style>@import "http://import.test/s"; p { background: url(http://style.test/i) }</style>
<h1>${escaped(TAGS)}</h1><p style="background:url(http://inline.test/i)" onclick="${RUN}">Body ${TAGS}</svg></p>
<p><a href="${SCRIPT_URL}">plain</a> <a href=" jAva&#9;Script:${RUN}">spaced</a> <a href="data:text/html,<script>${RUN}</script>">data</a></p>
<iframe src="http://frame.test/"></iframe><object data="http://object.test/"></object><video poster="http://video.test/i" src="http://video.test/v"></video>
<p><img src="${SCRIPT_URL}" alt="${escaped(TAGS)}" srcset="http://srcset.test/i 2x"><img src="//relative.test/i"><img src="\\\\slashes.test\\i"></p>
<pre><code class="language-${escaped(TAGS)}">${escaped(TAGS)}</code></pre><table background="http://table.test/i"><tr><td>${escaped(TAGS)}</td></tr></table>`

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${RUN}"><script>${RUN}</script><image href="http://svg.test/i"/></svg>`

export const MARKDOWN = `---
title: ${TAGS}
---

# Heading ${TAGS}

[plain](${SCRIPT_URL}) [entity](java&#115;cript:${RUN}) <${SCRIPT_URL}> [ref] [titled](https://link.test/ "${escaped(TAGS)}") note[^"><b>]

![${escaped(TAGS)}](http://image.test/i "${escaped(TAGS)}") ![drawn](data:image/svg+xml;base64,${btoa(SVG)})

| ${TAGS} |
| - |

- [ ] ${TAGS}

\`\`\`${TAGS}
${TAGS}
\`\`\`

${HTML}

[ref]: ${SCRIPT_URL}

[^"><b>]: ${TAGS}
`

export const FORMULAS = [
  String.raw`\href{${SCRIPT_URL}}{x}`,
  String.raw`\style{background:url(http://style.test/i)}{x}`,
  String.raw`\text{${TAGS}}`,
  String.raw`\color{url(http://colour.test/i#a)}{x}`,
  String.raw`\colorbox{url(http://box.test/i#a)}{x}`,
  String.raw`\bbox[background:url(http://bbox.test/i)]{x}`,
  String.raw`\mmlToken{mi}[href="${SCRIPT_URL}",style="cursor:url(http://token.test/i),auto",mathcolor="url(http://token.test/c#a)"]{x}`,
  String.raw`\unicode[x; cursor:url(http://font.test/i),auto]{65}`,
  String.raw`\require{html}\href{http://require.test/}{x}`,
]

export const DIAGRAMS = [
  `flowchart LR\n  A["${TAGS.slice(3).replaceAll('"', "'")}"] --> B\n  click A "${SCRIPT_URL}"\n  click B call eval("${RUN}")`,
  `%%{init: {"securityLevel":"loose","flowchart":{"htmlLabels":true}}}%%\nflowchart LR\n  A["<img src='http://loose.test/i'>"] -- "<img src='http://edge.test/i'>" --> B`,
  `%%{init: {"themeCSS":"g{cursor:url(http://css.test/i),auto}","themeVariables":{"mainBkg":"url(http://theme.test/i#a)"}}}%%\nflowchart LR\n  A`,
  'flowchart LR\n  A@{ img: "http://shape.test/i" }',
  'flowchart LR\n  A@{ label: "}", img: "http://brace.test/i" }',
  'flowchart LR\n  A@{ "\\x69mg": "http://escape.test/i" }',
  'flowchart LR\n  A["$$x$$ <img src=\'http://katex.test/i\'>"]',
  'stateDiagram-v2\n  A\n  classDef c mask-image:u\\72l(http://state.test/i)\n  class A c',
  'classDiagram\n  class A\n  note for A "<img src=\'http://note.test/i\'>"',
  'sequenceDiagram\n  participant A; properties A: {"icon": "http://icon.test/i"}\n  A->>A: x',
  'sequenceDiagram\n  rect url(http://rect.test/i)\n  A->>A: $$x$$ <img src="http://sequence.test/i">\n  end',
  'C4Context\n  Person(a, "A")\n  UpdateElementStyle(a, $bgColor="url(http://c4.test/i#a)")',
  'block-beta\n  a style a mask-image:url(http://block.test/i)',
]

const field = (instruction) => `<w:fldSimple w:instr="${escaped(instruction)}">${r('field')}</w:fldSimple>`

export const WORD = docx(
  p(r(`Body ${escaped(TAGS)}`) + `<w:hyperlink r:id="run">${r('plain')}</w:hyperlink>`) +
    p(field(`HYPERLINK "${SCRIPT_URL}"`) + field('INCLUDEPICTURE "http://field.test/i"')) +
    p('<w:r><w:drawing><a:blip r:link="far"/></w:drawing></w:r>') +
    p(
      `<w:commentRangeStart w:id="1"/>${r('Kept')}<w:commentRangeEnd w:id="1"/>${track('ins', r(escaped(TAGS)), escaped(NAME))}`,
    ),
  { comments: `<w:comment w:id="1" w:author="${escaped(NAME)}">${p(r(escaped(TAGS)))}</w:comment>` },
  `<Relationship Id="run" Type="x/hyperlink" Target="${SCRIPT_URL}" TargetMode="External"/>` +
    '<Relationship Id="far" Type="x/image" Target="http://word.test/i" TargetMode="External"/>',
)
