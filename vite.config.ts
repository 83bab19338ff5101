import { defineConfig } from 'vite'
import pdf from './scripts/vite-pdf.mjs'
import pwa from './scripts/vite-pwa.mjs'

export default defineConfig({
  base: './',
  plugins: [pdf(), pwa()],
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['lucide'] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
    modulePreload: { polyfill: false },
    // All that the first edit needs comes in one request.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'editor', tags: ['$initial'] }] } } },
  },
})
