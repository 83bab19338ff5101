import { parseArgs, type ParseArgsConfig } from 'node:util'

export const DEFAULT_PORT = 4747

/** The command line makes no sense. The exit code is 2. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>
type Parsed<T extends Options> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>

/** Refuses unknown options, and more than `mostPaths` other arguments. */
export function parse<const T extends Options>(args: string[], options: T, mostPaths: number): Parsed<T> {
  let parsed: Parsed<T>
  try {
    parsed = parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]!.replace(/\.$/, '')}.`)
  }
  const extra = parsed.positionals[mostPaths]
  if (extra !== undefined) throw new UsageError(`Unexpected argument '${extra}'.`)
  return parsed
}

export function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text)
  throw new UsageError(`--port takes a number from 0 to 65535, not '${text}'.`)
}

export function choiceOf<const T extends string>(
  option: string,
  text: string | undefined,
  choices: T[],
): T | undefined {
  const choice = choices.find((known) => known === text?.toLowerCase())
  if (choice || text === undefined) return choice
  throw new UsageError(`--${option} takes ${choices.join(' or ')}, not '${text}'.`)
}
