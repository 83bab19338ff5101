import { createContext } from '@lit/context'
import type { Session } from './session.ts'

/** `<stet-editor>` provides its open document to the elements inside it. */
export const sessionContext = createContext<Session>(Symbol('stet-session'))
