/**
 * Tabs and agents act at once. Every letter that is typed or proposed is different, and each tab keeps a ledger of
 * what its own commands add and remove, so a letter that is lost, doubled or slipped in shows at the end.
 */
import { isDeepStrictEqual } from 'node:util'
import { isSoak, progress, report, SEED, sized } from '../soak/size.ts'
import { callTool, runCommand, tool } from '../soak/support.ts'
import { contents, inspect, keepLedger, selectSomewhere } from '../soak/tab.ts'
import { seededRandom } from '../tests/support/simulation.ts'
import { call, expect, open, test } from './support.ts'

const TABS = isSoak ? 8 : 4
const AGENTS = 2
const ROUNDS = sized(40, 10_000 / TABS)
/** A tab is reloaded, closed or frozen once in this many of its steps. */
const UPSET_EVERY = isSoak ? 80 : 25
const START = '# Title\n\nOne\n\n- Two\n- Three\n\n| a | b |\n| - | - |\n| c | d |\n\n> Four\n\nFive\n'

class Books {
  #next = { person: 0x4e00, agent: 0xac00 }
  /** For each letter, how often commands added and removed it. */
  letters = new Map()
  comments = []
  suggestions = new Map()
  steps = {}

  letter(by) {
    return String.fromCharCode(this.#next[by]++)
  }

  enter(step, entries) {
    this.steps[step] = (this.steps[step] ?? 0) + 1
    for (const { added, removed } of entries) {
      for (const letter of added) {
        const isProposed = letter >= '\uac00'
        if (isProposed) expect(['accept', 'undo', 'redo'], `${letter} came without Accept`).toContain(step)
        this.#of(letter).added++
      }
      for (const letter of removed) this.#of(letter).removed++
    }
  }

  #of(letter) {
    if (!this.letters.has(letter)) this.letters.set(letter, { added: 0, removed: 0 })
    return this.letters.get(letter)
  }
}

class Tab {
  #frozenFor = 0

  constructor(context, books, number) {
    Object.assign(this, { context, books, number, random: seededRandom(SEED * 100 + number) })
  }

  async open() {
    this.page = await open(this.page ?? (await this.context.newPage()))
    await this.page.evaluate(keepLedger)
    await runCommand(this.page, 'review-next')
  }

  async step() {
    if (this.#frozenFor > 1) return void this.#frozenFor--
    await this.wake()
    const { random } = this
    const choices = [...Object.entries(STEPS), ...(this.number < AGENTS ? Object.entries(AGENT_STEPS) : [])]
    const lots = choices.flatMap(([name, [weight, act]]) => Array(weight).fill([name, act]))
    const [name, act] = lots[random(lots.length)]
    await act(this)
    const entries = await this.check(name)
    if (name in AGENT_STEPS || name === 'comment') expect(entries, `${name} changed the text`).toEqual([])
    if (random(UPSET_EVERY) === 0) await this.#upset(['reload', 'close', 'freeze'][random(3)])
  }

  async check(step) {
    const { faults, entries } = await this.page.evaluate(inspect)
    expect(faults, `tab ${this.number} after ${step}`).toEqual([])
    this.books.enter(step, entries)
    return entries
  }

  async wake() {
    if (this.#frozenFor > 0) await this.#lifecycle('active')
    this.#frozenFor = 0
  }

  select(length = 0) {
    return this.page.evaluate(selectSomewhere, [this.random(1000), this.random(1000), length])
  }

  async press(key, length) {
    await this.select(length)
    await this.page.keyboard.press(key)
  }

  /** Goes to the next change and decides it, unless other tabs have left none. */
  decide(command) {
    return this.page.evaluate((command) => {
      const { commands } = document.querySelector('stet-editor').session
      const decision = commands.$all.get().find(({ id }) => id === command)
      for (let tries = 0; decision && tries < 20 && !decision.enabled(); tries++) commands.run('review-next')
      if (decision?.enabled()) commands.run(command)
    }, command)
  }

  async #upset(kind) {
    await STEPS.type[1](this)
    await this.check('type')
    this.books.enter(kind, [])
    if (kind === 'freeze') {
      this.#frozenFor = 2 + this.random(10)
      return this.#lifecycle('frozen')
    }
    if (kind === 'close') this.page = await this.page.close()
    await this.open()
  }

  async #lifecycle(state) {
    const cdp = await this.context.newCDPSession(this.page)
    await cdp.send('Page.setWebLifecycleState', { state })
    await cdp.detach()
  }
}

/** Each has a weight and an action. */
const STEPS = {
  type: [30, (tab) => tab.select().then(() => tab.page.keyboard.insertText(tab.books.letter('person')))],
  split: [5, (tab) => tab.press('Enter')],
  delete: [8, (tab) => tab.press(tab.random(2) ? 'Backspace' : 'Delete', tab.random(3))],
  format: [3, (tab) => tab.press('Control+b', 3)],
  move: [3, (tab) => tab.press(tab.random(2) ? 'Control+Shift+ArrowUp' : 'Control+Shift+ArrowDown')],
  undo: [6, (tab) => tab.press('Control+z')],
  redo: [3, (tab) => tab.press('Control+Shift+z')],
  accept: [3, (tab) => tab.decide('review-accept')],
  reject: [1, (tab) => tab.decide('review-reject')],
  comment: [
    1,
    async ({ page, books, number }) => {
      const text = `Remark ${books.comments.length} by tab ${number}.`
      await runCommand(page, 'comment')
      const box = page.getByRole('textbox', { name: 'Comment', exact: true })
      await box.evaluateAll((boxes, text) => {
        for (const box of boxes) Object.assign(box, { value: text }).dispatchEvent(new Event('input'))
      }, text)
      const sent = await box.evaluateAll((boxes) =>
        boxes.map((box) => box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }))),
      )
      if (sent.length > 0) books.comments.push(text)
    },
  ],
}

/** A call may be refused, since other tabs go on editing what it names. */
const AGENT_STEPS = {
  propose: [
    16,
    async (tab) => {
      const { block, letters } = await tab.select()
      const [text, quote] = [tab.books.letter('agent'), letters[tab.random(letters.length || 1)]]
      const edit =
        quote && tab.random(3)
          ? { op: 'replace', blockId: block, quote, text }
          : { op: 'insert', afterBlockId: block, text }
      const result = await callTool(tab.page, 'propose_edits', { edits: [edit], agentName: `Agent ${tab.number}` })
      if (!result.isError) tab.books.suggestions.set(text, /\[(s\w+)\]/.exec(result.text)[1])
    },
  ],
  remark: [
    3,
    async (tab) => {
      const text = `Remark ${tab.books.comments.length} by agent ${tab.number}.`
      const { isError } = await callTool(tab.page, 'add_comment', { blockId: (await tab.select()).block, text })
      if (!isError) tab.books.comments.push(text)
    },
  ],
  read: [2, (tab) => tool(tab.page, 'get_document_state')],
}

test('tabs and agents that edit, undo and decide at once converge, and no letter is lost, doubled or slipped in', async ({
  context,
  page,
}) => {
  await call(await open(page, START), 'saved')
  await page.close()
  const books = new Books()
  const tabs = Array.from({ length: TABS }, (_, number) => new Tab(context, books, number))
  for (const tab of tabs) await tab.open()
  for (let round = 1; round <= ROUNDS; round++) {
    // Outside a step, Playwright searches all earlier calls for each new one.
    await test.step('round', () => Promise.all(tabs.map((tab) => tab.step())))
    progress('Rounds', round, ROUNDS)
  }

  for (const tab of tabs) await tab.wake()
  let held
  await expect
    .poll(async () => {
      held = await Promise.all(tabs.map((tab) => tab.page.evaluate(contents)))
      return held.map((own) => isDeepStrictEqual(own, held[0]))
    })
    .toEqual(tabs.map(() => true))
  for (const tab of tabs) await tab.check('rest')
  for (const tab of tabs) await call(tab.page, 'saved').then(() => tab.page.close())
  const last = await open(await context.newPage())
  const { blocks, review } = await last.evaluate(contents)
  expect({ blocks, review }).toEqual(held[0])

  const text = blocks.flatMap(({ runs }) => runs.map((run) => run.text)).join('')
  const timesOf = (letter) => text.split(letter).length - 1
  let doubled = 0
  for (const letter of new Set([...books.letters.keys(), ...text.replace(/[^\u4e00-\ud7a3]/g, '')])) {
    const { added, removed } = books.letters.get(letter) ?? { added: 0, removed: 0 }
    const story = `${letter} was added ${added} times and removed ${removed} times`
    if (added > 0 && removed === 0) expect(timesOf(letter), story).toBe(1)
    // Tabs that each delete a letter and each undo that bring it back once each. Nothing else may double one.
    expect(timesOf(letter), story).toBeLessThanOrEqual(Math.min(added, Math.max(removed, 1)))
    doubled += Number(timesOf(letter) > 1)
  }
  for (const [letter, suggestionId] of books.suggestions) {
    if (timesOf(letter) === 0 || books.letters.get(letter).removed > 0) continue
    expect(await tool(last, 'wait_for_review', { suggestionId, waitMs: 0 })).toContain('accepted')
  }
  for (const comment of books.comments) expect(JSON.stringify(review)).toContain(comment)
  expect(books.letters.size).toBeGreaterThan(ROUNDS)
  report(
    `Steps: ${JSON.stringify(books.steps)}\n${blocks.length} blocks, ${books.letters.size} letters, ${doubled} doubled by two undos.`,
  )
})
