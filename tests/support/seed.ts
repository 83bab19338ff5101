import * as fc from 'fast-check'

// Property tests are repeatable. STET_SEED picks other cases and STET_RUNS asks for more of them.
fc.configureGlobal({ seed: Number(process.env.STET_SEED ?? 1), numRuns: Number(process.env.STET_RUNS ?? 100) })
