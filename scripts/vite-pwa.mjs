import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'

/** Code that few documents need. It is cached later, when the page is idle. */
const HEAVY = /node_modules|formats[\\/](pdf|docx|render)[\\/]/

/** A chunk that also holds what other chunks share has no facade. Its own module then comes last. */
const mainModuleOf = (chunk) => chunk?.facadeModuleId ?? chunk?.moduleIds?.at(-1) ?? ''

/** The chunks that the app needs to open and edit any document. */
function coreChunks(bundle) {
  const core = new Set(Object.values(bundle).filter((chunk) => chunk.isEntry))
  for (const { imports, dynamicImports } of core) {
    const light = dynamicImports.filter((name) => !HEAVY.test(mainModuleOf(bundle[name])))
    for (const name of [...imports, ...light]) if (bundle[name]?.type === 'chunk') core.add(bundle[name])
  }
  return new Set([...core].map(({ fileName }) => fileName))
}

/** Writes `sw.js` beside the app: `service-worker.js` with the list of the built files. */
export default function pwa() {
  return {
    name: 'stet-pwa',
    apply: 'build',
    writeBundle({ dir }, bundle) {
      const core = coreChunks(bundle)
      const files = readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !/^sw\.js$|\.map$/.test(entry.name))
        .map((entry) => {
          const file = path.join(entry.parentPath, entry.name)
          const name = path.relative(dir, file).replaceAll(path.sep, '/')
          const bytes = readFileSync(file)
          return {
            url: name === 'index.html' ? './' : name,
            size: bytes.length,
            // What Vite puts in `assets/` has its hash in its name.
            hash: name.startsWith('assets/')
              ? undefined
              : createHash('sha256').update(bytes).digest('hex').slice(0, 12),
            core: core.has(name) || !name.includes('/') || undefined,
          }
        })
        .sort((a, b) => a.size - b.size)
      const worker = readFileSync(new URL('service-worker.js', import.meta.url), 'utf8')
      writeFileSync(path.join(dir, 'sw.js'), `const FILES = ${JSON.stringify(files)}\n${worker}`)
    },
  }
}
