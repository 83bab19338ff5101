/** What the trial of many tabs runs inside each page. Playwright sends these functions as text, so each stands alone. */

/** Starts a ledger of the letters that this tab's own commands add and remove. Only letters from U+4E00 count. */
export function keepLedger() {
  const { doc } = document.querySelector('stet-editor').session
  const count = () => {
    const counts = new Map()
    for (const id of doc.ids()) {
      for (const letter of doc.text(id).match(/[\u4e00-\ud7a3]/g) ?? [])
        counts.set(letter, (counts.get(letter) ?? 0) + 1)
    }
    return counts
  }
  const gained = (from, to) =>
    [...to].filter(([letter, times]) => times > (from.get(letter) ?? 0)).map(([letter]) => letter)
  let [before, fingerprint] = [undefined, undefined]
  window.ledger = []
  doc.ydoc.on('beforeTransaction', ({ origin }) => {
    if (origin === doc) [before, fingerprint] = [count(), doc.fingerprint]
  })
  doc.ydoc.on('afterTransaction', ({ origin }) => {
    if (origin !== doc || fingerprint === doc.fingerprint) return
    const after = count()
    // When two tabs have accepted one change, whichever hears of it takes the second copy out.
    if (window.event?.type !== 'message')
      window.ledger.push({ added: gained(before, after), removed: gained(after, before) })
  })
}

/** Selects `length` characters at a place given in thousandths. Returns the block and its counted letters. */
export function selectSomewhere([blockAt, offsetAt, length]) {
  const { doc, surface } = document.querySelector('stet-editor').session
  const block = doc.idAt(Math.floor((doc.count * blockAt) / 1000))
  const text = doc.text(block)
  const offset = Math.floor(((text.length + 1) * offsetAt) / 1000)
  surface.select({ block, offset }, { block, offset: Math.min(offset + length, text.length) })
  return { block, letters: text.match(/[\u4e00-\ud7a3]/g) ?? [] }
}

/** Empties the ledger, and compares the screen with the model. */
export function inspect() {
  const { doc } = document.querySelector('stet-editor').session
  const elements = [...document.querySelectorAll('stet-editor stet-block')].filter(
    (block) => !block.closest('.stet-ghost'),
  )
  const textIn = (node) =>
    node.nodeType === Node.TEXT_NODE
      ? node.data
      : node.matches?.('.ProseMirror-widget, .ProseMirror-trailingBreak')
        ? ''
        : node.nodeName === 'BR'
          ? '\n'
          : [...node.childNodes].map(textIn).join('')
  const faults = []
  let previous = -1
  for (const { blockId, content } of elements) {
    const [drawn, held, rank] = [textIn(content), doc.text(blockId).replaceAll('\u001f', ''), doc.rankOf(blockId)]
    if (drawn !== held) faults.push(`${blockId} draws “${drawn}” for “${held}”`)
    if (rank <= previous) faults.push(`${blockId} is drawn out of order`)
    previous = rank
  }
  if (doc.count <= 100 && elements.length !== doc.count)
    faults.push(`${elements.length} of ${doc.count} blocks are drawn`)
  return { faults, entries: window.ledger.splice(0) }
}

/** All that tabs must agree on. */
export function contents() {
  const { doc, ydoc } = document.querySelector('stet-editor').session
  return { blocks: [...doc.blocks()], review: ydoc.getMap('review').toJSON() }
}
