import { defineConfig } from '@playwright/test'
import { launchOptions } from './scripts/browser.mjs'

/** Tests the built app, or whatever is served at `$STET_URL`. */
export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/serve-app.ts',
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'line',
  use: {
    // Workers read this file again, after the set-up has started the server.
    baseURL: process.env.STET_URL,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    launchOptions: launchOptions(),
  },
})
