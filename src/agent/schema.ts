/** The part of JSON Schema that tools use, and its validator. Browsers check nothing against a tool's schema. */
import { Refusal } from '../model/limits.ts'
import { quoted } from './result.ts'

/** `T` is the type of the values that pass. */
export interface Schema<T = unknown> {
  type: 'string' | 'integer' | 'array' | 'object'
  description?: string
  enum?: readonly string[]
  minLength?: number
  maxLength?: number
  minimum?: number
  maximum?: number
  items?: Schema
  minItems?: number
  maxItems?: number
  properties?: Fields
  required?: readonly string[]
  additionalProperties?: false
  /** Never present. */
  readonly valueType?: T
}

type Fields = Record<string, Schema>
export type ValueOf<S> = S extends Schema<infer T> ? T : never
type ValuesOf<F extends Fields> = { [Name in keyof F]: ValueOf<F[Name]> }

export function string(description: string, bounds: Pick<Schema, 'minLength' | 'maxLength'> = {}): Schema<string> {
  return { type: 'string', description, ...bounds }
}

export function oneOf<const T extends string>(description: string, values: readonly T[]): Schema<T> {
  return { type: 'string', description, enum: values }
}

export function integer(description: string, bounds: Pick<Schema, 'minimum' | 'maximum'>): Schema<number> {
  return { type: 'integer', description, ...bounds }
}

export function array<T>(description: string, items: Schema<T>, maxItems: number): Schema<T[]> {
  return { type: 'array', description, items, minItems: 1, maxItems }
}

export function object<Needed extends Fields, Optional extends Fields = Record<never, never>>(
  needed: Needed,
  optional?: Optional,
): Schema<ValuesOf<Needed> & Partial<ValuesOf<Optional>>> {
  const properties = { ...needed, ...optional }
  return { type: 'object', properties, required: Object.keys(needed), additionalProperties: false }
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${quoted(value, 40)}`
  if (Array.isArray(value)) return 'an array'
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

function refuse(path: string, wanted: string, found: string): never {
  throw new Refusal(`${path || 'The input'} must be ${wanted}, but is ${found}.`)
}

function checkString(
  { enum: values, minLength = 0, maxLength = Infinity }: Schema,
  value: unknown,
  at: string,
): string {
  if (values && !values.includes(value as string)) refuse(at, `one of ${values.join(', ')}`, describe(value))
  if (typeof value !== 'string') refuse(at, 'a string', describe(value))
  if (value.length < minLength) refuse(at, 'some text', 'empty')
  if (value.length > maxLength) refuse(at, `at most ${maxLength} characters long`, `${value.length}`)
  return value.toWellFormed()
}

function checkInteger({ minimum = 0, maximum = Infinity }: Schema, value: unknown, at: string): number {
  if (typeof value === 'number' && Number.isInteger(value) && minimum <= value && value <= maximum) return value
  return refuse(at, `a whole number from ${minimum}${maximum < Infinity ? ` to ${maximum}` : ''}`, describe(value))
}

function checkArray({ items, minItems = 0, maxItems = Infinity }: Schema, value: unknown, at: string): unknown[] {
  if (!Array.isArray(value)) refuse(at, 'an array', describe(value))
  if (value.length < minItems || value.length > maxItems) {
    refuse(at, `an array of ${minItems} to ${maxItems} items`, `one of ${value.length}`)
  }
  return Array.from(value, (item, index) => validate(items!, item, `${at}[${index}]`))
}

/** Some clients send null for every parameter that they leave out, so null counts as absent. */
function checkObject({ properties = {}, required = [] }: Schema, value: unknown, at: string): object {
  if (typeof value !== 'object' || !value || Array.isArray(value)) refuse(at, 'an object', describe(value))
  const names = Object.keys(properties)
  const takes = `${at || 'This tool'} takes ${names.map((n) => (required.includes(n) ? n : `${n}?`)).join(', ') || 'none'}.`
  const unknown = Object.keys(value).filter((name) => !names.includes(name))
  if (unknown.length > 0) {
    const named = unknown.slice(0, 10).map((name) => quoted(name, 40))
    throw new Refusal(`Unknown parameter ${named.join(', ')}. ${takes}`)
  }
  const checked: Record<string, unknown> = {}
  for (const name of names) {
    const [field, path] = [(value as Record<string, unknown>)[name] ?? undefined, at ? `${at}.${name}` : name]
    if (field !== undefined) checked[name] = validate(properties[name]!, field, path)
    else if (required.includes(name)) throw new Refusal(`Missing parameter ${path}. ${takes}`)
  }
  return checked
}

const CHECKS = { string: checkString, integer: checkInteger, array: checkArray, object: checkObject }

/** Returns a checked copy of the value, or throws a `Refusal` that names the parameter and what it should be. */
export function validate<T>(schema: Schema<T>, value: unknown, path = ''): T {
  return CHECKS[schema.type](schema, value, path) as T
}
