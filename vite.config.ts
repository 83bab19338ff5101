import { defineConfig } from 'vite'
import early, { EARLY_CHUNK } from './scripts/vite-early.mjs'
import pdf from './scripts/vite-pdf.mjs'
import pwa from './scripts/vite-pwa.mjs'

export default defineConfig({
  base: './',
  plugins: [early(), pdf(), pwa()],
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['lucide'] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
    modulePreload: { polyfill: false },
    // All that the first edit needs comes in one request, beside the few lines that read the document meanwhile.
    rolldownOptions: { output: { codeSplitting: { groups: [EARLY_CHUNK, { name: 'editor', tags: ['$initial'] }] } } },
  },
})
