import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

/** Each folder of `src/`, with the other folders that it may import. */
const LAYERS = {
  model: [],
  document: ['model'],
  review: ['model', 'document'],
  editor: ['model', 'document', 'review', 'formats'],
  sync: ['model'],
  storage: ['model'],
  formats: ['model'],
  archive: ['model', 'document', 'review'],
  agent: ['model'],
  app: ['model', 'document', 'review', 'editor', 'sync', 'storage', 'formats', 'archive', 'agent'],
  server: ['model', 'agent'],
  cli: ['model', 'formats', 'archive', 'server'],
}

/** Refuses static and dynamic imports whose path matches. */
function forbid(files, pattern, message) {
  const nodes = ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)'
  const selector = `${nodes}[source.value=/${pattern.replaceAll('/', '\\x2F')}/]`
  return { files: [files], rules: { 'no-restricted-syntax': ['error', { selector, message }] } }
}

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = [...Object.keys(LAYERS), 'components'].filter((name) => name !== layer && !allowed.includes(name))
  const message = `src/${layer} may import only: ${allowed.join(', ') || 'nothing of ours'}.`
  return forbid(`src/${layer}/**`, `^(\\.\\./)+(${others.join('|')})/`, message)
})

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.ts', 'components/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['tests/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await fc.assert, or the test passes whatever it finds.',
        },
      ],
    },
  },
  layerRules,
  forbid('components/**', '^(yjs|y-protocols)', 'Components read stores and call commands; they never touch Yjs.'),
)
