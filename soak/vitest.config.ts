import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['soak/*.soak.ts'],
    setupFiles: ['tests/support/seed.ts'],
    disableConsoleIntercept: true,
    testTimeout: 0,
    hookTimeout: 120_000,
  },
})
