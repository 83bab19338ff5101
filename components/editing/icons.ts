import Accessibility from 'lucide/dist/esm/icons/pencil.mjs'
import ArrowDown from 'lucide/dist/esm/icons/arrow-down.mjs'
import ArrowDownToLine from 'lucide/dist/esm/icons/arrow-down-to-line.mjs'
import ArrowLeft from 'lucide/dist/esm/icons/arrow-left.mjs'
import ArrowLeftToLine from 'lucide/dist/esm/icons/arrow-left-to-line.mjs'
import ArrowRight from 'lucide/dist/esm/icons/arrow-right.mjs'
import ArrowRightToLine from 'lucide/dist/esm/icons/arrow-right-to-line.mjs'
import ArrowUp from 'lucide/dist/esm/icons/arrow-up.mjs'
import ArrowUpToLine from 'lucide/dist/esm/icons/arrow-up-to-line.mjs'
import Asterisk from 'lucide/dist/esm/icons/asterisk.mjs'
import Bold from 'lucide/dist/esm/icons/letter-b.mjs'
import Bot from 'lucide/dist/esm/icons/bot.mjs'
import Braces from 'lucide/dist/esm/icons/braces.mjs'
import Captions from 'lucide/dist/esm/icons/captions.mjs'
import Clipboard from 'lucide/dist/esm/icons/clipboard.mjs'
import Code from 'lucide/dist/esm/icons/code.mjs'
import Copy from 'lucide/dist/esm/icons/copy.mjs'
import Heading1 from 'lucide/dist/esm/icons/heading-1.mjs'
import Heading2 from 'lucide/dist/esm/icons/heading-2.mjs'
import Heading3 from 'lucide/dist/esm/icons/heading-3.mjs'
import Heading4 from 'lucide/dist/esm/icons/heading-4.mjs'
import Heading5 from 'lucide/dist/esm/icons/heading-5.mjs'
import Heading6 from 'lucide/dist/esm/icons/heading-6.mjs'
import Highlighter from 'lucide/dist/esm/icons/highlighter.mjs'
import Image from 'lucide/dist/esm/icons/image.mjs'
import ImageUp from 'lucide/dist/esm/icons/image-up.mjs'
import Info from 'lucide/dist/esm/icons/info.mjs'
import Italic from 'lucide/dist/esm/icons/italic.mjs'
import Lightbulb from 'lucide/dist/esm/icons/lightbulb.mjs'
import Link from 'lucide/dist/esm/icons/link.mjs'
import List from 'lucide/dist/esm/icons/list.mjs'
import ListOrdered from 'lucide/dist/esm/icons/list-ordered.mjs'
import ListTodo from 'lucide/dist/esm/icons/list-todo.mjs'
import MessageSquarePlus from 'lucide/dist/esm/icons/message-square-plus.mjs'
import MessageSquareWarning from 'lucide/dist/esm/icons/message-square-exclamation-point.mjs'
import Minus from 'lucide/dist/esm/icons/minus.mjs'
import MoveHorizontal from 'lucide/dist/esm/icons/move-horizontal.mjs'
import OctagonAlert from 'lucide/dist/esm/icons/octagon-exclamation-point.mjs'
import Radical from 'lucide/dist/esm/icons/radical.mjs'
import Redo2 from 'lucide/dist/esm/icons/redo-2.mjs'
import RemoveFormatting from 'lucide/dist/esm/icons/remove-formatting.mjs'
import Sigma from 'lucide/dist/esm/icons/sigma.mjs'
import SquareCode from 'lucide/dist/esm/icons/square-code.mjs'
import SeparatorHorizontal from 'lucide/dist/esm/icons/separator-horizontal.mjs'
import Strikethrough from 'lucide/dist/esm/icons/strikethrough.mjs'
import Subscript from 'lucide/dist/esm/icons/subscript.mjs'
import Superscript from 'lucide/dist/esm/icons/superscript.mjs'
import Table from 'lucide/dist/esm/icons/table.mjs'
import TextAlignCenter from 'lucide/dist/esm/icons/text-align-center.mjs'
import TextAlignEnd from 'lucide/dist/esm/icons/text-align-end.mjs'
import TextAlignStart from 'lucide/dist/esm/icons/text-align-start.mjs'
import TextQuote from 'lucide/dist/esm/icons/text-quote.mjs'
import Trash from 'lucide/dist/esm/icons/trash.mjs'
import TriangleAlert from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs'
import Type from 'lucide/dist/esm/icons/type.mjs'
import Underline from 'lucide/dist/esm/icons/underline.mjs'
import Undo2 from 'lucide/dist/esm/icons/undo-2.mjs'
import Workflow from 'lucide/dist/esm/icons/workflow.mjs'
import type { Icon } from '../ui/icon.ts'

/** By the id of an entry in the catalogue, or of a command. */
export const ICONS: Record<string, Icon> = {
  paragraph: Type,
  heading1: Heading1,
  heading2: Heading2,
  heading3: Heading3,
  heading4: Heading4,
  heading5: Heading5,
  heading6: Heading6,
  bullet: List,
  ordered: ListOrdered,
  todo: ListTodo,
  quote: TextQuote,
  table: Table,
  image: Image,
  code: SquareCode,
  math: Sigma,
  diagram: Workflow,
  divider: Minus,
  pagebreak: SeparatorHorizontal,
  footnote: Asterisk,
  link: Link,
  tex: Radical,
  note: Info,
  tip: Lightbulb,
  important: MessageSquareWarning,
  warning: TriangleAlert,
  caution: OctagonAlert,
  'mark-bold': Bold,
  'mark-italic': Italic,
  'mark-underline': Underline,
  'mark-strike': Strikethrough,
  'mark-code': Code,
  'mark-highlight': Highlighter,
  'mark-sup': Superscript,
  'mark-sub': Subscript,
  'mark-math': Radical,
  'clear-marks': RemoveFormatting,
  comment: MessageSquarePlus,
  'ask-agent': Bot,
  undo: Undo2,
  redo: Redo2,
  duplicate: Copy,
  'move-up': ArrowUp,
  'move-down': ArrowDown,
  'delete-block': Trash,
  'code-language': Braces,
  'code-copy': Clipboard,
  'image-alt': Accessibility,
  'image-title': Captions,
  'image-width': MoveHorizontal,
  'image-replace': ImageUp,
  'row-add-above': ArrowUpToLine,
  'row-add-below': ArrowDownToLine,
  'row-move-up': ArrowUp,
  'row-move-down': ArrowDown,
  'row-delete': Trash,
  'column-add-left': ArrowLeftToLine,
  'column-add-right': ArrowRightToLine,
  'column-move-left': ArrowLeft,
  'column-move-right': ArrowRight,
  'column-align-left': TextAlignStart,
  'column-align-center': TextAlignCenter,
  'column-align-right': TextAlignEnd,
  'column-delete': Trash,
  'table-delete': Trash,
}
