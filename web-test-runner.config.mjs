import { esbuildPlugin } from '@web/dev-server-esbuild'
import { playwrightLauncher } from '@web/test-runner-playwright'
import { launchOptions } from './scripts/browser.mjs'

export default {
  files: 'tests/components/**/*.test.ts',
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  concurrency: 1,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 60_000 } },
  // nanostores reads `process.env.NODE_ENV`, which a bundler would replace.
  testRunnerHtml: (framework) =>
    `<!doctype html><html lang="en"><script>process = { env: {} }</script><script type="module" src="${framework}"></script>`,
  plugins: [esbuildPlugin({ ts: true, target: 'es2023', tsconfig: 'tsconfig.json' })],
  browsers: [playwrightLauncher({ product: 'chromium', launchOptions: launchOptions() })],
}
