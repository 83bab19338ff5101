import { defineConfig } from 'vitest/config'

/** Tests under `tests/corpus/` read other people's files from `$STET_CORPUS`, and run only when it is set. */
export default defineConfig({
  test: {
    include: [process.env.STET_CORPUS ? 'tests/corpus/**/*.test.ts' : 'tests/**/*.test.ts'],
    exclude: process.env.STET_CORPUS ? [] : ['tests/corpus/**', 'tests/components/**'],
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
