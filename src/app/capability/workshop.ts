import type { Capability } from '../../agent/capability.ts'
import { HANDLERS } from '../../agent/handlers/index.ts'
import type { Workshop } from '../../agent/registry.ts'
import { lastPdfSettings } from '../../formats/pdf/remembered.ts'
import type { Manuscript } from '../../model/manuscript.ts'
import { outlineOf } from '../outline.ts'
import { reviewOf } from '../review.ts'
import type { Session } from '../session.ts'
import { wordCountOf } from '../word-count.ts'
import { buildCapability } from './build.ts'
import type { PdfMaker } from './pages.ts'

function pdfMakerOf(session: Session): PdfMaker {
  const writer = () => import('../../formats/pdf/browser.ts')
  const manuscript = async (): Promise<Manuscript> => (await import('../files.ts')).manuscriptOf(session)
  return {
    version: () => session.doc.fingerprint + JSON.stringify(lastPdfSettings()),
    measure: async (signal) => (await writer()).measurePdf(await manuscript(), {}, { signal }),
    write: async (signal) => (await writer()).exportPdf(await manuscript(), {}, { signal }),
    draw: async (bytes, page) => (await writer()).renderPdfPage(bytes, page),
  }
}

/** The tools' code, and their capability for an open document. It lasts as long as the session. */
export function workshopFor(session: Session, show: Capability['show']): Workshop {
  const [wordCount, outline] = [wordCountOf(session), outlineOf(session)]
  const { can, close } = buildCapability({
    doc: session.doc,
    review: reviewOf(session),
    words: () => wordCount.now(),
    headings: () => outline.now(),
    selection: () => session.rangeOfSelection(),
    pdf: pdfMakerOf(session),
    show,
  })
  session.onClose(close)
  return { can, handlers: HANDLERS }
}
