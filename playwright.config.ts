import { defineConfig } from '@playwright/test'
import { launchOptions } from './scripts/browser.mjs'

const { STET_URL, STET_APP = 'dist/app', STET_PORT = '4748' } = process.env
const baseURL = STET_URL ?? `http://127.0.0.1:${STET_PORT}/`

/** Tests the built app, or whatever is served at `$STET_URL`. */
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'line',
  use: { baseURL, viewport: { width: 1440, height: 900 }, serviceWorkers: 'block', launchOptions: launchOptions() },
  webServer: STET_URL
    ? undefined
    : {
        command: `npx --no -- vite preview --outDir "${STET_APP}" --host 127.0.0.1 --port ${STET_PORT} --strictPort`,
        url: baseURL,
      },
})
