import type { Handler } from '../tool.ts'
import type { InputOf, ToolName } from '../tools/index.ts'
import { getChanges } from './changes.ts'
import { checkDocument } from './check.ts'
import { addComment, replyComment, resolveComment } from './comments.ts'
import { getSelection, searchDocument } from './find.ts'
import { requestExport, reveal, snapshotPage } from './show.ts'
import { getDocumentState } from './state.ts'
import { insertBlock, proposeEdits, waitForReview, withdrawSuggestion } from './suggestions.ts'

/** What each tool does. */
export const HANDLERS: { readonly [Name in ToolName]: Handler<InputOf<Name>> } = {
  get_document_state: getDocumentState,
  get_selection: getSelection,
  search_document: searchDocument,
  get_changes: getChanges,
  check_document: checkDocument,
  snapshot_page: snapshotPage,
  reveal,
  request_export: requestExport,
  add_comment: addComment,
  reply_comment: replyComment,
  resolve_comment: resolveComment,
  insert_block: insertBlock,
  propose_edits: proposeEdits,
  wait_for_review: waitForReview,
  withdraw_suggestion: withdrawSuggestion,
}
