/** Writes the package's declarations and its custom-elements manifest to the folder given. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { create, ts as analyzerTs } from '@custom-elements-manifest/analyzer'
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js'
import ts from 'typescript'

const out = process.argv[2]
const ELEMENT = 'components/editor/stet-editor.ts'
const ENTRY = 'dist/element/index.js'
/** Within the project this tag names the class itself, whose type refers to Lit. */
const TAG = `declare global {\n  interface HTMLElementTagNameMap {\n    'stet-editor': StetEditorElement\n  }\n}\n`

function write(name, text) {
  mkdirSync(path.dirname(path.join(out, name)), { recursive: true })
  writeFileSync(path.join(out, name), text)
}

/** Only the files that the entries' declarations reach, one at a time, which takes a fraction of a whole `tsc` run. */
function writeDeclarations(entries) {
  const files = new Set(entries)
  for (const fileName of files) {
    const { outputText } = ts.transpileDeclaration(readFileSync(fileName, 'utf8'), { fileName })
    for (const { fileName: imported } of ts.preProcessFile(outputText).importedFiles) {
      if (!imported.startsWith('.')) throw new Error(`The types of ${fileName} would need the package ${imported}.`)
      files.add(path.posix.join(path.posix.dirname(fileName), imported))
    }
    const text = outputText.replace(/(from '\.[^']*)\.ts'/g, "$1.js'") + (fileName === entries[0] ? TAG : '')
    write(fileName.replace(/\.ts$/, '.d.ts'), text)
  }
}

function writeManifest() {
  const source = analyzerTs.createSourceFile(ENTRY, readFileSync(ELEMENT, 'utf8'), analyzerTs.ScriptTarget.Latest, true)
  const manifest = create({ modules: [source], plugins: litPlugin() })
  const [element] = manifest.modules[0].declarations
  element.members = element.members.filter(({ name, privacy = 'public' }) => privacy === 'public' && name[0] !== '#')
  const tokens = readFileSync('components/theme.ts', 'utf8').matchAll(/(--stet-[\w-]+): ([^;]+);/g)
  const properties = new Map(element.cssProperties.map((property) => [property.name, property]))
  for (const [, name, value] of tokens) properties.set(name, { name, ...properties.get(name), default: value })
  element.cssProperties = [...properties.values()]
  write('custom-elements.json', `${JSON.stringify(manifest, null, 2)}\n`)
}

rmSync(out, { recursive: true, force: true })
writeDeclarations(['components/index.ts', 'src/cli/formats.ts'])
writeManifest()
