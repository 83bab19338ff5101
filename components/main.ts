import './early.ts'
import './app/stet-app.ts'
import './sharing/hooks.ts'
import './local/hook.ts'
