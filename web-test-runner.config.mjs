import { writeFileSync } from 'node:fs'
import { defaultReporter } from '@web/test-runner'
import { esbuildPlugin } from '@web/dev-server-esbuild'
import { playwrightLauncher } from '@web/test-runner-playwright'
import { launchOptions } from './scripts/browser.mjs'

const testsIn = ({ tests = [], suites = [] } = {}) => [...tests, ...suites.flatMap(testsIn)]

/** Writes the numbers of passed, failed and skipped tests for `scripts/test.mjs`. */
const counter = {
  stop({ sessions }) {
    const tests = sessions.flatMap(({ testResults }) => testsIn(testResults))
    const [passed, skipped] = ['passed', 'skipped'].map((state) => tests.filter((test) => test[state]).length)
    const { STET_REPORT } = process.env
    if (STET_REPORT) writeFileSync(STET_REPORT, JSON.stringify([passed, tests.length - passed - skipped, skipped]))
  },
}

export default {
  reporters: [defaultReporter({ reportTestProgress: false }), counter],
  files: 'tests/components/**/*.test.ts',
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  concurrency: 1,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 60_000 } },
  // nanostores reads `process.env.NODE_ENV`, which a bundler would replace.
  testRunnerHtml: (framework) =>
    `<!doctype html><html lang="en"><script>globalThis.process = { env: {} }</script><script type="module" src="${framework}"></script>`,
  plugins: [esbuildPlugin({ ts: true, target: 'es2023', tsconfig: 'tsconfig.json' })],
  browsers: [playwrightLauncher({ product: 'chromium', launchOptions: launchOptions() })],
}
