/** `npm start`: installs and builds whatever is missing or out of date, then runs `stet`. */
import { install, run } from './install.mjs'

install()
run(process.execPath, ['scripts/build.mjs', 'app', 'node', '--if-needed'])
// npm runs a script in the package's folder, but a path among the arguments starts from the user's.
process.chdir(process.env.INIT_CWD ?? '.')
await import('../bin/stet.js')
