export { StetAgentPanel } from './stet-agent-panel.ts'
