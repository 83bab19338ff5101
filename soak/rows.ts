/** Reads and writes a browser's stored rows from outside the app. */

/** A page of the app's origin in which the app does not run. */
export async function blankPage(context) {
  const page = await context.newPage()
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }))
  await page.goto('blank')
  return page
}

function exchange(rows) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('stet')
    opening.onupgradeneeded = () => opening.result.createObjectStore('keyval')
    opening.onerror = () => reject(opening.error)
    opening.onsuccess = () => {
      opening.result.onclose = () => reject(new Error('The connection was closed.'))
      const transaction = opening.result.transaction('keyval', 'readwrite')
      const objects = transaction.objectStore('keyval')
      for (const [key, value] of rows) objects.put(value, key)
      const [keys, values] = [objects.getAllKeys(), objects.getAll()]
      transaction.onabort = () => reject(transaction.error)
      transaction.oncomplete = () => {
        opening.result.close()
        resolve(keys.result.map((key, at) => [key, values.result[at]]))
      }
    }
  })
}

/** Resolves to all the rows that are stored afterwards. */
export const writeRows = (page, rows) => page.evaluate(exchange, rows)

export async function readRows(page, kind) {
  return (await writeRows(page, [])).filter(([key]) => !kind || key[0] === kind)
}

/** A typed array is written as its kind and its bytes. */
export function rowsToJson(data) {
  const spell = ({ buffer, byteOffset, byteLength, constructor }) => ({
    array: constructor.name,
    base64: Buffer.from(buffer, byteOffset, byteLength).toString('base64'),
  })
  return JSON.stringify(data, (_, value) => (ArrayBuffer.isView(value) ? spell(value) : value), 1)
}

export function rowsFromJson(json) {
  const read = ({ array, base64 }) => new globalThis[array](new Uint8Array(Buffer.from(base64, 'base64')).buffer)
  return JSON.parse(json, (_, value) => (value?.base64 === undefined ? value : read(value)))
}
