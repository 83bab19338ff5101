import { createHash, randomBytes } from 'node:crypto'
import { constants, readFileSync, renameSync } from 'node:fs'
import { access, open, readFile, realpath, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { checkLimit, Refusal } from '../model/limits.ts'

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  ELOOP: 'its symlinks form a loop',
  ENAMETOOLONG: 'its name is too long',
}

/** The cause of a failure, in words that can follow a colon. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? (error instanceof Error ? error.message.replace(/\.$/, '') : String(error))
}

/** For a `catch`: a missing file is an answer, and any other failure stays one. */
export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

export function digestOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32)
}

/** Resolves symlinks as far as the path exists. */
export async function realPathOf(file: string): Promise<string> {
  const real = await realpath(file).catch(unlessMissing)
  if (real || path.dirname(file) === file) return real ?? file
  return path.join(await realPathOf(path.dirname(file)), path.basename(file))
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file)
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)
}

/** A regular file's bytes. Anything else, such as a pipe, might never end. */
export async function readRegular(file: string, limit: 'fileBytes' | 'imageBytes'): Promise<Buffer> {
  const facts = await stat(file)
  if (!facts.isFile()) throw new Refusal(facts.isDirectory() ? CAUSES.EISDIR : 'it is not a regular file')
  checkLimit(limit, facts.size, 'bytes in the file')
  return readFile(file)
}

function readNow(file: string): Buffer | undefined {
  try {
    return readFileSync(file)
  } catch (error) {
    return unlessMissing(error)
  }
}

/**
 * Gives a file new content all at once, keeping its mode, its owner and any symlinks to it. If `mayReplace` turns down
 * what the file holds at the last moment, nothing is written and the result is false.
 */
export async function replaceFile(
  file: string,
  bytes: Uint8Array,
  mayReplace?: (present: Buffer | undefined) => boolean,
): Promise<boolean> {
  const real = await realPathOf(file)
  const facts = await stat(real).catch(unlessMissing)
  if (facts && !facts.isFile()) throw new Refusal(facts.isDirectory() ? CAUSES.EISDIR : 'it is not a regular file')
  // A rename would succeed on a file that is marked read-only.
  if (facts) await access(real, constants.W_OK)
  const draft = path.join(path.dirname(real), `.stet-${randomBytes(6).toString('hex')}.tmp`)
  const handle = await open(draft, 'wx', facts ? 0o600 : 0o666)
  try {
    await handle.writeFile(bytes)
    if (facts) {
      // Only root may give a file away.
      await handle.chown(facts.uid, facts.gid).catch(() => undefined)
      await handle.chmod(facts.mode & 0o7777)
    }
    await handle.sync()
    await handle.close()
    if (mayReplace && !mayReplace(readNow(real))) return false
    renameSync(draft, real)
    return true
  } finally {
    await handle.close()
    await rm(draft, { force: true })
  }
}
