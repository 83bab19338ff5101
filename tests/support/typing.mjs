/** Runs in the page, through the editor's input handlers: words, corrections, Enter, and a jump now and then. */
export function typeAtRandom([keys, seed]) {
  const { doc, surface } = document.querySelector('stet-editor').session
  const { view } = surface
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below
  const block = doc.idAt(random(doc.count))
  surface.select(random(2) ? doc.end : { block, offset: random(doc.text(block).length + 1) })
  for (let key = 0; key < keys; key++) {
    const { head } = surface.$selection.get()
    const { from, to } = view.state.selection
    if (random(250) === 0) surface.dom.dispatchEvent(new InputEvent('beforeinput', { inputType: 'insertParagraph' }))
    else if (random(12) === 0 && head.offset > 0)
      surface.edit({ range: { from: { ...head, offset: head.offset - 1 }, to: head }, content: [] })
    else view.someProp('handleTextInput', (type) => type(view, from, to, 'etaoinshrdlu  '[random(14)]))
  }
}
