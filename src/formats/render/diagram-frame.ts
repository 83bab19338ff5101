import type { Mermaid } from 'mermaid'
import { MERMAID_SCRIPT } from '../pdf/assets.ts'

/** The frame stays this long after its last diagram. */
const IDLE_MS = 60_000

let current: { frame: HTMLIFrameElement; mermaid: Promise<Mermaid> } | undefined
let timer: ReturnType<typeof setTimeout> | undefined

function loaded(element: HTMLElement, parent: Element): Promise<unknown> {
  return new Promise((resolve, reject) => {
    element.addEventListener('load', resolve)
    element.addEventListener('error', () => reject(new Error('The code that draws diagrams could not be loaded.')))
    parent.append(element)
  })
}

async function start(frame: HTMLIFrameElement): Promise<Mermaid> {
  const policy = `default-src 'none'; script-src ${new URL(MERMAID_SCRIPT).origin}; style-src 'unsafe-inline'; img-src data:`
  frame.srcdoc = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`
  frame.style.cssText = 'position:fixed;left:0;top:0;width:800px;height:600px;border:0;visibility:hidden'
  frame.className = 'stet-diagram-frame'
  frame.inert = true
  await loaded(frame, document.body)
  const inner = frame.contentDocument!
  await loaded(Object.assign(inner.createElement('script'), { src: MERMAID_SCRIPT }), inner.head)
  return (frame.contentWindow as unknown as { mermaid: Mermaid }).mermaid
}

function close(): void {
  current?.frame.remove()
  current = undefined
}

/**
 * Lends Mermaid, running in a hidden frame that may load nothing. While it measures a diagram, Mermaid would otherwise
 * fetch any image or style that the source names. Calls must not overlap.
 */
export async function withMermaid<T>(use: (mermaid: Mermaid) => Promise<T>): Promise<T> {
  clearTimeout(timer)
  if (!current?.frame.isConnected) {
    const frame = document.createElement('iframe')
    current = { frame, mermaid: start(frame) }
    current.mermaid.catch(close)
  }
  try {
    return await use(await current.mermaid)
  } finally {
    timer = setTimeout(close, IDLE_MS)
  }
}
