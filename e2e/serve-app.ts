import { serve } from '../scripts/serve.mjs'

export default async function serveApp() {
  if (process.env.STET_URL) return undefined
  const { url, close } = await serve()
  process.env.STET_URL = url
  return close
}
