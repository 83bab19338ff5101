/**
 * Makes `components/early.ts` and what it imports a chunk that runs as soon as it has loaded. Vite would join a second
 * script element in `index.html` to the first, and a module runs only when all that is imported with it is there.
 */
export const EARLY_CHUNK = { name: 'early', test: /components[\\/]early\.ts$/, priority: 1 }

export default function early() {
  return {
    name: 'stet-early',
    apply: 'build',
    transformIndexHtml: {
      order: 'post',
      handler: (html) =>
        html
          .replace(/\s*<link rel="modulepreload" crossorigin href="([^"]*\/early-[^"]*)">/, '')
          .replace('<script ', (tag) => {
            const [src] = /[^"]*\/early-[^"]*/.exec(html)
            return `<script type="module" async crossorigin src="${src}"></script>\n    ${tag}`
          }),
    },
  }
}
