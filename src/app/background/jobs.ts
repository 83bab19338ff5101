/** The conversions that take seconds on a long document. What goes in and out is plain data. */
import type { Archive } from '../../archive/archive.ts'
import type { Exported, Imported, Manuscript } from '../../model/manuscript.ts'

export const JOBS = {
  async readFile({ name, bytes }: { name: string; bytes: Uint8Array }): Promise<Imported> {
    return (await import('../../formats/read-file.ts')).readFile(name, bytes)
  },
  async writeDocx(manuscript: Manuscript): Promise<Exported> {
    return (await import('../../formats/docx/write.ts')).exportDocx(manuscript)
  },
  async readArchive({ bytes }: { bytes: Uint8Array }): Promise<Archive & { fingerprint: string }> {
    const { doc, ...archive } = (await import('../../archive/archive.ts')).readArchive(bytes)
    return { ...archive, fingerprint: doc.fingerprint }
  },
  async readState({ state }: { state: Uint8Array }): Promise<Manuscript> {
    const [{ manuscriptIn }, { documentOf }] = await Promise.all([
      import('../../archive/manuscript.ts'),
      import('../../archive/state.ts'),
    ])
    return manuscriptIn(documentOf(state))
  },
  async writeArchive(archive: Archive): Promise<{ bytes: Uint8Array }> {
    return { bytes: (await import('../../archive/archive.ts')).writeArchive(archive) }
  },
}

export type JobName = keyof typeof JOBS
export type Input<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0]
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>

export function runJob<Name extends JobName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return JOBS[name](input as never) as Promise<Output<Name>>
}
