import { Sandbox } from '../tests/support/cli.mjs'
import { test as base, call, ready } from './support.ts'

/** `stet` is the built command, in a temporary folder and on a port of its own. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  stet: async ({}, use) => {
    const sandbox = new Sandbox()
    await use(sandbox)
    await sandbox.close()
  },
})

export async function visit(page, address) {
  await page.goto(address)
  return ready(page)
}

/** Loads the code that the page would fetch later, so that a test may stop the server. */
export async function loadAll(page) {
  await call(page, 'selectText', '')
  await page.locator('stet-app').evaluate((app) => app.loadExtras())
  await call(page, 'getMarkdown')
  await page.waitForLoadState('networkidle')
  return page
}
