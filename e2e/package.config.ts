import { defineConfig } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'

/** `npm run test:package`: slow, and it needs the npm registry. */
export default defineConfig({
  testMatch: 'package.slow.ts',
  outputDir: '../test-results',
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions() },
})
