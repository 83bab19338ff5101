/** Runs before the rest of the app's script has loaded: `scripts/vite-early.mjs` gives it a script element of its own. */
import { readAhead } from '../src/storage/read-ahead.ts'

readAhead(new URLSearchParams(location.search).get('doc'))
