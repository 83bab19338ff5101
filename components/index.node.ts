/** `import 'stet-editor'` in Node, as when a page is rendered on a server. There is no DOM, so nothing is defined. */
export class StetEditor {}
