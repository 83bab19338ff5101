import path from 'node:path'
import { defineConfig, type UserConfig } from 'vite'
import pdf from './scripts/vite-pdf.mjs'

/** Both builds bundle their libraries, so the package has no dependencies, and both use the app's copy of the fonts. */
const shared = {
  base: './',
  publicDir: false,
  plugins: [pdf({ assetsIn: path.join(process.env.STET_DIST ?? 'dist', 'app') })],
} satisfies UserConfig

const build = { target: 'es2023', license: { fileName: 'LICENSES.md' }, reportCompressedSize: false }

/** The `stet` command and `stet-editor/formats`. */
const node: UserConfig = {
  ...shared,
  ssr: { noExternal: true },
  build: {
    ...build,
    target: 'node26',
    ssr: true,
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', formats: 'src/cli/formats.ts', element: 'components/index.node.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
}

/** `<stet-editor>`, as modules that a page can load as they are and a bundler can bundle again. */
const element: UserConfig = {
  ...shared,
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    ...build,
    lib: { entry: { index: 'components/index.ts' }, formats: ['es'] },
    rolldownOptions: { output: { minify: true } },
  },
}

export default defineConfig(({ mode }) => (mode === 'node' ? node : element))
