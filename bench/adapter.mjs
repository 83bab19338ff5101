/** Stet as peer-bench sees it: the production build, with every feature on. */
export default {
  name: 'stet',
  directory: `${process.env.STET_DIST ?? '../dist'}/app`,
  url: '/?doc=bench#top',
  editable: 'stet-editor [contenteditable="true"]',
  ready: () => Boolean(document.querySelector('stet-editor')?.session),
  load: (markdown) => document.querySelector('stet-editor').setMarkdown(markdown),
  goTo: (page, text) => page.evaluate((words) => document.querySelector('stet-editor').selectText(words), text),
  settleMs: 1000,
}
