import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { chromium } from '@playwright/test'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** This list replaces Playwright's own. The address bar's popup costs each new window more than Stet does. */
const UNWANTED = [
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'AimEnabled', 'LensOverlay', 'PaintHolding'],
  ...['HttpsUpgrades', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'AvoidCorsURLLoaderRestartOnRedirect'],
]

/** Keeps the browser off the network, and switches WebMCP on. */
export const BROWSER_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--enable-features=WebMCP',
  `--disable-features=${UNWANTED.join()}`,
]

/** `$CHROMIUM`, else one on `PATH`, else Playwright's download. */
export function findBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => NAMES.map((n) => path.join(folder, n)))
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find((file) => existsSync(file))
}

/** Finds a browser or installs one: Playwright's, else (as root) Debian's. */
export function ensureBrowser() {
  if (!findBrowser()) spawnSync('npx', ['--no', 'playwright', 'install', 'chromium'], { stdio: 'inherit', shell: true })
  if (!findBrowser() && process.getuid?.() === 0) {
    execFileSync('apt-get', ['update', '-qq'], { stdio: 'inherit' })
    execFileSync('apt-get', ['install', '-y', '-qq', 'chromium'], { stdio: 'inherit' })
  }
  if (!findBrowser()) throw new Error('No Chromium was found. Install one, or set CHROMIUM to its path.')
}

export const launchOptions = () => ({ executablePath: findBrowser(), args: BROWSER_FLAGS })
