import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'

const ASSET_LIST = /formats[\\/]pdf[\\/]assets\.ts$/
const FOLDER = 'pdf-assets'
const PLACEHOLDER = '__PDF_ASSETS__'
const EMPTY = '\0stet-pdf-empty'

/** Leaves out what `jsPDF.html()` and `addSvgAsImage()` would load, and MathJax's default font. */
const trim = () => ({
  name: 'stet-pdf-trim',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^(html2canvas|dompurify|canvg|#default-font\/.*)$/ },
    handler(id, importer = '') {
      if (id.startsWith('#')) return this.resolve(id.replace('#default-font', '@mathjax/mathjax-tex-font/js'))
      return /[\\/]jspdf[\\/]/.test(importer) ? EMPTY : null
    },
  },
  load: { filter: { id: /stet-pdf-empty$/ }, handler: () => 'export default undefined' },
})

/** Gives HarfBuzz the address of its wasm, as the code of an expression. It has no option for that. */
const findWasm = (address) => ({
  name: 'stet-pdf-wasm',
  apply: 'build',
  enforce: 'pre',
  transform: {
    filter: { id: /harfbuzzjs[\\/]dist[\\/]harfbuzz\.js$/ },
    handler(code) {
      const lookUp = 'new URL("harfbuzz.wasm",import.meta.url).href'
      if (!code.includes(lookUp)) this.error('harfbuzzjs finds its wasm in a new way.')
      const loader = this.environment.config.consumer === 'server' ? code : code.replace('await import("module")', '{}')
      return { code: loader.replace(lookUp, address), map: null }
    },
  },
})

/** The licences of the packages that the files come from. The fonts' licence must travel with them. */
function licencesOf(files) {
  const packages = new Map(files.map((file) => /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(file)))
  const texts = Array.from(packages, ([folder, name]) => {
    const licence = ['LICENSE_FONT', 'LICENSE'].map((file) => path.join(folder, file)).find(existsSync)
    return `# ${name}\n\n${readFileSync(licence, 'utf8')}`
  })
  return texts.join('\n\n')
}

/** Copies the files that `src/formats/pdf/assets.ts` names, and points that module at the copies. */
function copyAssets(sharedFolder) {
  const files = new Map()
  return {
    name: 'stet-pdf-assets',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: ASSET_LIST },
      handler(code, id) {
        const pointed = code.replace(/new URL\(\s*'([^']+)'/g, (_, relative) => {
          // Not every file server knows the type of `.mjs`.
          const name = path.basename(relative).replace(/\.mjs$/, '.js')
          files.set(name, path.resolve(path.dirname(id), relative))
          return `new URL(/* @vite-ignore */ '${PLACEHOLDER}/${name}'`
        })
        return { code: pointed, map: null }
      },
    },
    renderChunk(code, chunk, { dir }) {
      if (!code.includes(PLACEHOLDER)) return null
      const from = path.dirname(path.resolve(dir, chunk.fileName))
      const relative = path.relative(from, path.resolve(sharedFolder ?? dir, FOLDER)).replaceAll(path.sep, '/')
      const prefix = relative.startsWith('.') ? relative : `./${relative}`
      return { code: code.replace(/(\/\* @vite-ignore \*\/\s*)?(["'`])__PDF_ASSETS__/g, `$2${prefix}`), map: null }
    },
    generateBundle() {
      if (sharedFolder || files.size === 0) return
      this.emitFile({ type: 'asset', fileName: `${FOLDER}/LICENSES.txt`, source: licencesOf([...files.values()]) })
      for (const [name, file] of files) {
        this.emitFile({ type: 'asset', fileName: `${FOLDER}/${name}`, source: readFileSync(file) })
      }
    },
  }
}

/**
 * Builds the PDF export, for a page, a library or Node. Fonts and wasm go to `pdf-assets/` in the output folder.
 * @param {object} [options]
 * @param {string} [options.assetsIn] The output folder of another build, whose `pdf-assets/` this one shares.
 */
export default function pdf({ assetsIn } = {}) {
  const settings = {
    name: 'stet-pdf',
    config: () => ({
      // The worker looks up no file, so that another bundler can copy it like an image. Its name is the wasm's address.
      worker: { format: 'es', plugins: () => [trim(), findWasm('self.name')] },
      optimizeDeps: { exclude: ['harfbuzzjs'], include: ['jspdf', 'bidi-js', 'linebreak', 'svgpath', 'image-size'] },
    }),
  }
  const wasm = `new URL(/* @vite-ignore */ '${PLACEHOLDER}/harfbuzz.wasm', import.meta.url).href`
  return [settings, trim(), findWasm(wasm), copyAssets(assetsIn)]
}
