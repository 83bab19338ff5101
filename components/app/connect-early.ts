/** The browser opens its database while the rest of the script runs. The log reports a failure. */
import { connect } from '../../src/storage/database.ts'

connect().catch(() => {})
