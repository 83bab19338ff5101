import { compactLog } from './compact.ts'

onmessage = ({ data: id }: MessageEvent<string>) => {
  compactLog(id)
    .catch(console.warn)
    .finally(() => postMessage('done'))
}
