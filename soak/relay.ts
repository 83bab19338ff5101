/** Devices write through a relay that is killed and wiped, over lines that drop. No word or image may be lost. */
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import { splitBlock } from '../src/document/commands/blocks.ts'
import { insertText, replaceText } from '../src/document/commands/text.ts'
import { plain } from '../src/model/inline.ts'
import { agree, deviceOf, lineTo, newKeys, tempFolder, until, wipe } from '../tests/relay/support.ts'
import { open, reloaded, texts } from '../tests/support/documents.ts'
import { seededRandom } from '../tests/support/simulation.ts'

const DEVICES = 4
const WORD = /w\d+;/g

async function startProcess(data) {
  const child = fork('tests/relay/process.mjs', [JSON.stringify({ port: 0, data, appDir: data })], { execArgv: [] })
  const exited = once(child, 'exit')
  const kill = async () => void (child.kill('SIGKILL'), await exited)
  onTestFinished(kill)
  const [port] = await Promise.race([once(child, 'message'), exited])
  expect(child.exitCode).toBeNull()
  return { port, kill, isAlive: () => child.exitCode === null }
}

/**
 * Each round is `steps` edits and small faults, and then SIGKILL, every other time with a wipe. The seed fixes the
 * choices, though not how they interleave with the network.
 */
export async function relayTrial(seed, { rounds, steps }) {
  const [random, data, keys] = [seededRandom(seed), tempFolder(), await newKeys()]
  const [words, images] = [new Set(), new Set()]
  let relay = await startProcess(data)
  let made = 0
  const lines = await Promise.all(Array.from({ length: DEVICES }, () => lineTo(relay.port)))
  const devices = lines.map((line, at) =>
    deviceOf(line, keys, at === 0 ? open('Start;') : undefined, { founds: at === 0 }),
  )
  await agree(...devices)

  /** A place between two words. */
  function placeIn({ doc }) {
    const block = doc.idAt(random(doc.count))
    return { block, offset: doc.text(block).lastIndexOf(';', random(doc.text(block).length + 1)) + 1 }
  }
  function type(device, padding = '') {
    const word = `w${made++};`
    words.add(word)
    insertText(device.doc, placeIn(device), plain(word + padding))
  }
  function erase(device) {
    const { block, offset } = placeIn(device)
    const [word] = /^w\d+;/.exec(device.doc.text(block).slice(offset)) ?? []
    if (words.delete(word)) replaceText(device.doc, block, offset, offset + word.length, [])
  }
  async function addImage(device) {
    const src = await device.addImage(new TextEncoder().encode(`image ${made++}`))
    images.add(src)
    for (const { sync } of devices) sync.images.want(src)
  }
  function reload(at) {
    devices[at].close()
    devices[at] = deviceOf(lines[at], keys, reloaded(devices[at].doc), { images: devices[at].images })
    for (const src of images) devices[at].sync.images.want(src)
  }
  async function restart({ wiped }) {
    expect(relay.isAlive(), 'the relay has crashed by itself').toBe(true)
    await relay.kill()
    if (wiped) wipe(data)
    relay = await startProcess(data)
    for (const line of lines) line.port = relay.port
  }

  for (let round = 0; round < rounds; round++) {
    for (const { sync } of devices) sync.retry()
    for (let step = 0; step < steps; step++) {
      const [at, roll] = [random(DEVICES), random(100)]
      const device = devices[at]
      if (roll < 62) type(device)
      else if (roll < 76) erase(device)
      else if (roll < 82) splitBlock(device.doc, placeIn(device))
      else if (roll < 84) type(device, `${'.'.repeat(30_000)};`)
      else if (roll < 86) await addImage(device)
      else if (roll < 88) reload(at)
      else if (roll < 91) lines[at].drop()
      else if (roll < 93) lines[at].cut()
      else {
        lines[at].mend()
        device.sync.retry()
      }
      await delay(random(10))
    }
    await restart({ wiped: round % 2 === 0 })
  }

  for (const line of lines) line.mend()
  for (const device of devices) {
    device.sync.retry()
    type(device)
  }
  const holdsAll = (device) => {
    expect(texts(device.doc).join('').match(WORD).sort()).toEqual([...words].sort())
    expect([...device.images.keys()].sort()).toEqual([...images].sort())
  }
  await until(() => devices.forEach(holdsAll))
  await agree(...devices)

  // What was called synced is on disk: it is all there after another kill, with no device left to refill it.
  for (const device of devices) device.close()
  await restart({ wiped: false })
  const late = deviceOf(lines[0], keys)
  for (const src of images) late.sync.images.want(src)
  await until(() => holdsAll(late))
  expect(texts(late.doc)).toEqual(texts(devices[0].doc))
  return { words: words.size, images: images.size }
}
