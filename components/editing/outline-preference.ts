import type { WritableAtom } from 'nanostores'
import { preference } from '../../src/storage/local.ts'

/** In an editor this wide, the outline fits between the edge and the text. */
export const ROOM_FOR_OUTLINE_PX = 1260

/** Whether the writer keeps the outline beside the text. */
export const $keepsOutline: WritableAtom<boolean> = preference('outline', false)
