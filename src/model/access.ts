/** What agents may do in a document. Each level includes those before it. */
export const ACCESS_LEVELS = ['off', 'read', 'comment', 'suggest'] as const
export type Access = (typeof ACCESS_LEVELS)[number]

export function isAccess(value: unknown): value is Access {
  return ACCESS_LEVELS.includes(value as Access)
}
