/** Files in and out of an open document. Opening one needs only `import.ts`. */
export * from './export.ts'
export * from './import.ts'
