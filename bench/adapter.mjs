/** Stet as peer-bench sees it: the production build, with every feature on. */
export default {
  name: 'stet',
  directory: `${process.env.STET_DIST ?? '../dist'}/app`,
  url: '/?doc=bench#top',
  editable: 'stet-editor [contenteditable="true"]',
  ready: () => Boolean(document.querySelector('stet-editor')?.session),
  load: (markdown) => document.querySelector('stet-editor').setMarkdown(markdown),
  // It only has to scroll. The peers' second tab has no caret, so this one's is taken away again.
  goTo: (page, text) =>
    page.evaluate(async (words) => {
      await document.querySelector('stet-editor').selectText(words)
      getSelection().collapseToEnd()
      document.dispatchEvent(new Event('selectionchange'))
      document.activeElement.blur()
    }, text),
  settleMs: 1000,
}
