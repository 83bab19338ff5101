/** The only part of sharing that loads before the first edit. */
import { isShared, SHARE } from '../../src/app/sharing/shared.ts'
import { StetApp } from '../app/stet-app.ts'

StetApp.routers.push((url) =>
  url.hash.startsWith(`#${SHARE}=`) ? import('./open-link.ts').then(({ openLink }) => openLink(url)) : undefined,
)

addEventListener('stet-open', () => {
  const app = document.querySelector('stet-app')
  if (app?.session && isShared(app.session.id)) void app.loadExtras()
})
