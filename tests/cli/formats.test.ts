import { expect, it, onTestFinished } from 'vitest'
import { convert, convertFile } from '../../src/cli/formats.ts'
import { PNG, Sandbox } from '../support/cli.mjs'

const textOf = ({ bytes }) => Buffer.from(bytes).toString()

it('gives Markdown back byte for byte, through a .stet file too', async () => {
  const text = '\uFEFFPlan\r\n====\r\n\r\n\r\n*  __one__'
  expect(textOf(await convert(text, 'md', 'md'))).toBe(text)
  expect(textOf(await convert((await convert(text, 'md', 'stet')).bytes, 'stet', 'md'))).toBe(text)
})

it('makes a PDF on the paper asked for, and reports progress', async () => {
  const fractions = []
  const pdf = await convert('# Plan', 'md', 'pdf', { pdf: { paper: 'letter' }, onProgress: (at) => fractions.push(at) })
  expect(textOf(pdf)).toMatch(/^%PDF[^]*MediaBox ?\[0 0 612\.?\d* 792/)
  expect(fractions.at(-1)).toBe(1)
})

it('embeds the images beside a file, and names those that it leaves out', async () => {
  const box = new Sandbox()
  onTestFinished(() => box.close())
  box.write('a dot.png', PNG)
  box.write('../private.png', PNG)
  box.write('notes.png', 'Not an image')
  box.write('plan.md', '![](a%20dot.png) ![](../private.png) ![](notes.png)')
  const losses = await convertFile(box.path('plan.md'), box.path('../plan.stet'))
  await convertFile(box.path('../plan.stet'), box.path('plan.html'), { folder: undefined })
  expect(box.read('plan.html').match(/data:image\/png/g)).toHaveLength(1)
  expect(losses.join('\n')).toMatch(/private\.png was not read: it lies outside[^]*notes\.png was not read/)
})
