/** The version of stored data and of sync messages. Data with a higher one is never changed or answered. */
export const FORMAT_VERSION = 1
