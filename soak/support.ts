import { expect } from '../e2e/support.ts'

/** Calls a tool over WebMCP. */
export async function callTool(page, name, input = {}) {
  await expect.poll(async () => (await page.webmcp.tools()).map((tool) => tool.name)).toContain(name)
  const { content, isError = false } = await page.webmcp.callTool(name, input)
  return { text: content[0].text, isError }
}

/** The text of a call that must succeed. */
export async function tool(page, name, input) {
  const { text, isError } = await callTool(page, name, input)
  expect(isError, text).toBe(false)
  return text
}

export const blockWith = async (page, query) => /\[(b\w+)\]/.exec(await tool(page, 'search_document', { query }))[1]

export const importFile = (page, name, content) =>
  page.evaluate(
    ([name, content]) => document.querySelector('stet-editor').importFile(new File([content], name)),
    [name, typeof content === 'string' ? content : new Uint8Array(content)],
  )

export async function exported(page, format) {
  const address = await page.evaluate(async (format) => {
    const reader = new FileReader()
    reader.readAsDataURL(await document.querySelector('stet-editor').exportAs(format))
    await new Promise((resolve) => (reader.onload = resolve))
    return reader.result
  }, format)
  return Buffer.from(address.split(',').at(-1), 'base64')
}

/** Goes to another document as the list does, without loading the page again. */
export const switchTo = (page, id) =>
  page.evaluate(async (id) => void (await document.querySelector('stet-app').open({ id })), id)

export const runCommand = (page, id) => page.evaluate((id) => document.querySelector('stet-app').run(id), id)
