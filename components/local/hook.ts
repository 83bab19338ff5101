/** Where the `stet` command serves the page and there is a use for it, loads file mode and the bridge. */
import { $key, takeKey } from '../../src/app/local/key.ts'
import { StetApp } from '../app/stet-app.ts'

if (document.querySelector('meta[name="stet-server"]')) {
  takeKey()
  addEventListener('hashchange', takeKey)
  $key.subscribe((key) => key && import('./index.ts'))
  StetApp.routers.push(({ searchParams }) =>
    searchParams.has('file') || searchParams.has('folder')
      ? import('./route.ts').then(({ routeTo }) => routeTo(searchParams))
      : undefined,
  )
}
