/* global FILES */
/**
 * Keeps the built files for use offline, and answers no other request. The page comes from the server while that
 * answers, so a reload always gives the newest version. An older version's files stay for as long as a tab may need
 * them, so nothing ever forces a reload.
 */
const { scope } = self.registration
const CACHE = `stet:${scope}`
const PATIENCE_MS = 3000
const BATCH_BYTES = 1024 * 1024

const files = new Map(
  FILES.map(({ url, hash, ...file }) => {
    const { href } = new URL(url, scope)
    return [href, { ...file, href, changes: Boolean(hash), key: hash ? `${href}?${hash}` : href }]
  }),
)

async function missingFrom(cache) {
  const kept = new Set((await cache.keys()).map(({ url }) => url))
  return [...files.values()].filter(({ key }) => !kept.has(key))
}

/** Some servers answer with their start page for a file that they no longer have. */
const isFile = (response, href) =>
  response.ok && (href === scope || !response.headers.get('content-type')?.includes('html'))

async function keep(cache, { href, key, changes }) {
  const response = await fetch(href, { cache: changes ? 'no-cache' : 'default' })
  if (!isFile(response, href)) throw new Error(`${href} could not be fetched.`)
  await cache.put(key, response)
}

async function install() {
  const cache = await caches.open(CACHE)
  await Promise.all((await missingFrom(cache)).filter(({ core }) => core).map((file) => keep(cache, file)))
  await self.skipWaiting()
}

/** Caches a batch of what is missing, and says how many files are left. `script` is the asking page's own. */
async function fill(script) {
  const cache = await caches.open(CACHE)
  const missing = await missingFrom(cache)
  for (let bytes = 0; missing.length > 0 && bytes < BATCH_BYTES;) {
    bytes += missing[0].size
    await keep(cache, missing.shift())
  }
  const isAlone = (await self.clients.matchAll({ includeUncontrolled: true })).length === 1
  const isReplaced = self.registration.installing || self.registration.waiting
  if (missing.length === 0 && isAlone && files.has(script) && !isReplaced) {
    const wanted = new Set([...files.values()].map(({ key }) => key))
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request)
  }
  return missing.length
}

const cached = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined)

async function fromServerFirst(request, key) {
  const fetched = fetch(request)
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))
  const response = await Promise.race([fetched, patience]).catch(() => undefined)
  return response && response.status < 500 ? response : ((await cached(key)) ?? fetched)
}

/** The browser's own cache is asked first, because it keeps a script's compiled code too. */
async function fromCacheFirst(request, href) {
  const response = await fetch(href, { cache: 'only-if-cached', mode: 'same-origin' }).catch(() => undefined)
  return response && isFile(response, href) ? response : ((await cached(href)) ?? fetch(request))
}

self.addEventListener('install', (event) => event.waitUntil(install()))
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()))

self.addEventListener('message', (event) => {
  const { script } = event.data
  const answer = (left) => event.ports[0].postMessage({ left, isCurrent: files.has(script) })
  event.waitUntil(fill(script).then(answer, () => answer(undefined)))
})

self.addEventListener('fetch', (event) => {
  const { request } = event
  if (request.method !== 'GET') return
  const { origin, pathname } = new URL(request.url)
  const href = origin + pathname.replace(/\/index\.html$/, '/')
  const file = files.get(href)
  if (file?.changes) event.respondWith(fromServerFirst(request, file.key))
  else if (href.startsWith(`${scope}assets/`)) event.respondWith(fromCacheFirst(request, href))
})
