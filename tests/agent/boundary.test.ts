import * as fc from 'fast-check'
import ts from 'typescript'
import { describe, expect, it } from 'vitest'
import { TOOL_DEFINITIONS } from '../../src/agent/tools/index.ts'
import { ADA, desk } from './desk.ts'

const DRAFT = `---\nk: v\n---\n\n# Plan\n\nShip **the plan** on [Friday](#plan)[^1], the plan.\n\n- one\n  - [ ] two\n\n> three\n
| a | b |\n|---|---|\n| one | two |\n\n\`\`\`js\nthe(plan)\n\`\`\`\n\n***\n\n![map](m.png) https://example.com\n\n[^1]: note`

const PIECES = [
  'the',
  'plan',
  'one',
  'two',
  'a',
  ' ',
  '\n',
  '\n\n',
  '  ',
  '- ',
  '1. ',
  '> ',
  '# ',
  '|',
  '**',
  '`',
  '```',
  '$$',
]
const ODD = ['[', '](', '[^1]', '<b>', '\\', '\u0000', '\u001f', '\uFFFC', '\ud83d', '’', 'example', '__proto__']
const words = fc.oneof(
  fc.constantFrom(...PIECES.slice(0, 5)),
  fc.array(fc.constantFrom(...PIECES, ...ODD), { maxLength: 7 }).map((parts) => parts.join('')),
)
/** Stands for whichever id or revision of that kind the document has when the call is made. */
const known = (kind) => fc.nat(40).map((pick) => ({ known: kind, pick }))
const block = known('block')

const edit = fc.oneof(
  fc.record({ op: fc.constant('replace'), blockId: block, text: words }),
  fc.record({ op: fc.constant('replace'), blockId: block, text: words, quote: words, occurrence: fc.constant(1) }),
  fc.record({ op: fc.constant('delete'), blockId: block, quote: words }, { requiredKeys: ['op', 'blockId'] }),
  fc.record({ op: fc.constant('insert'), afterBlockId: block, text: words }),
  fc.record({ op: fc.constant('move'), blockId: block, afterBlockId: block }),
)
const FIELDS = {
  blockId: block,
  afterBlockId: block,
  fromBlockId: block,
  commentId: known('comment'),
  suggestionId: known('suggestion'),
  since: known('revision'),
  expectedRevision: known('revision'),
  waitMs: fc.constant(0),
  edits: fc.array(edit, { minLength: 1, maxLength: 2 }),
}

function inputFor({ properties, required }) {
  const field = (name, schema) =>
    FIELDS[name] ?? (schema.enum ? fc.constantFrom(...schema.enum) : schema.type === 'integer' ? fc.nat(3) : words)
  const fields = Object.entries(properties).map(([name, schema]) => [name, field(name, schema)])
  const spoiled = fields.map(([name, good]) => [
    name,
    name === 'waitMs' ? good : fc.oneof(good, fc.jsonValue({ maxDepth: 2 })),
  ])
  const record = (entries) => fc.record(Object.fromEntries(entries), { requiredKeys: required })
  return fc.oneof(
    { weight: 6, arbitrary: record(fields) },
    record(spoiled),
    fc.anything({ maxDepth: 2, withBigInt: true }),
  )
}

const call = fc.oneof(
  ...TOOL_DEFINITIONS.map(({ name, inputSchema }) => ({
    weight: name === 'propose_edits' ? 12 : 1,
    arbitrary: fc.tuple(fc.constant(name), inputFor(inputSchema)),
  })),
)

describe('no sequence of tool calls', () => {
  it('changes the text, fails inside Stet, or proposes what cannot be accepted and undone', async () => {
    await fc.assert(
      fc.property(fc.array(call, { minLength: 10, maxLength: 30 }), async (calls) => {
        const { doc, review, invoke, markdown, can } = desk(DRAFT)
        const [before, blocks, fingerprint] = [markdown(), structuredClone([...doc.blocks()]), doc.fingerprint]
        const choices = {
          block: () => [...doc.ids(), 'start'],
          comment: () => review.comments.all().map(({ id }) => id),
          suggestion: () => review.suggestions.all().map(({ id }) => id),
          revision: () => [can.news.revision()],
        }
        const resolve = (value) => {
          if (value?.known in choices)
            return choices[value.known]().at(value.pick % choices[value.known]().length) ?? 'none'
          if (Array.isArray(value)) return value.map(resolve)
          return value && typeof value === 'object'
            ? Object.fromEntries(Object.entries(value).map(([k, v]) => [k, resolve(v)]))
            : value
        }
        for (const [name, input] of calls) {
          const { text } = (await invoke(name, resolve(input))).content[0]
          expect(text).not.toMatch(/^Stet failed/)
          expect(text.match(/^revision: /gm)).toHaveLength(1)
        }
        expect([[...doc.blocks()], doc.fingerprint]).toEqual([blocks, fingerprint])

        for (const { id } of review.suggestions.all()) {
          if (review.suggestions.acceptAll(id, ADA) > 0) doc.history.undo()
          expect(markdown()).toBe(before)
        }
      }),
    )
  })
})

describe('the capability', () => {
  it('holds only functions, and cannot be added to', () => {
    const { can } = desk(DRAFT)
    expect([can, ...Object.values(can)].every(Object.isFrozen)).toBe(true)
    expect(
      new Set(
        Object.values(can)
          .flatMap(Object.values)
          .map((member) => typeof member),
      ),
    ).toEqual(new Set(['function']))
  })

  it('hands out copies', () => {
    const { can, id, markdown, doc } = desk(DRAFT)
    const before = markdown()
    can.read.block(id('Ship')).runs[0].text = 'Sink'
    can.read.shape(id('three')).path[0].kind = 'bullet'
    expect([markdown(), doc.text(id('Ship')).slice(0, 4)]).toEqual([before, 'Ship'])
  })

  it('does not compile in a tool that tries to write or decide', () => {
    const file = new URL('./writing-tool.ts', import.meta.url).pathname
    const options = { strict: true, noEmit: true, allowImportingTsExtensions: true, skipLibCheck: true, types: [] }
    const program = ts.createProgram([file], {
      ...options,
      lib: ['lib.es2024.d.ts'],
      target: ts.ScriptTarget.ES2023,
      module: ts.ModuleKind.Preserve,
    })
    const source = program.getSourceFile(file)
    const faulty = program
      .getSemanticDiagnostics(source)
      .map(({ start }) => source.getLineAndCharacterOfPosition(start).line)
    const marked = source.text.split('\n').flatMap((line, at) => (line.endsWith('// refused') ? [at] : []))
    expect(marked).toHaveLength(5)
    expect(faulty).toEqual(marked)
  })
})
