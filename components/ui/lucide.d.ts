// Icons are imported one file each: the package's index loads two thousand modules wherever nothing bundles it.
declare module 'lucide/dist/esm/icons/*' {
  const icon: import('lucide').IconNode
  export default icon
}

declare module 'lucide/dist/esm/createElement.mjs' {
  export { createElement as default } from 'lucide'
}
