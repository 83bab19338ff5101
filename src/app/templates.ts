export interface Template {
  name: string
  description: string
  /** Each part to fill in is an instruction in square brackets, which a writer or an agent replaces. */
  markdown: string
}

export const TEMPLATES: readonly Template[] = [
  {
    name: 'Proposal',
    description: 'The problem, the plan and its cost',
    markdown: `# Proposal: [what you propose, in a few words]

**For:** [who decides] · **From:** [who proposes] · **Decision by:** [date]

## Summary

[What you propose, what it costs and what it brings, in three sentences.]

## The problem

[What goes wrong today, for whom, and what it costs to leave it.]

## What we propose

[The work and its result. Say also what it leaves out.]

## Schedule and cost

| Stage | Result | Due | Cost |
| --- | --- | --- | --: |
| [First stage] | [What exists at its end] | [Date] | [Amount] |
| [Second stage] | [What exists at its end] | [Date] | [Amount] |

## Risks

- [The likeliest way for this to fail, and what you will do about it.]

## Next steps

- [ ] [The decision that you need, and from whom.]
`,
  },
  {
    name: 'Meeting notes',
    description: 'Decisions and who does what',
    markdown: `# Meeting: [subject]

**Date:** [date] · **Present:** [names]

## Agenda

1. [The first question to settle]
2. [The second question to settle]

## Decisions

- [What was decided, and the reason in a line.]

## Actions

- [ ] [Who does what, by when.]

## Notes

[What someone who was not there needs to know.]

## Open questions

- [What is still unsettled, and who will find out.]
`,
  },
  {
    name: 'Design document',
    description: 'Goals, design and alternatives',
    markdown: `# Design: [system or feature]

**Author:** [name] · **Reviewers:** [names] · **Status:** Draft

## Context

[How things work today, and why that has to change.]

## Goals

- [A result that can be checked, with its number.]

### Not goals

- [What a reader might expect here that is left out on purpose.]

## Design

[The parts, the data that passes between them, and what happens when one fails.]

## Alternatives

| Option | For | Against |
| --- | --- | --- |
| [This design] | [Its strength] | [Its price] |
| [Another] | [Its strength] | [Why it lost] |

## Rollout

- [ ] [The first step that can ship alone, and how to take it back.]

## Open questions

- [What you want the reviewers to settle.]
`,
  },
  {
    name: 'Blog post',
    description: 'One idea, from opening to close',
    markdown: `# [A title that says what the reader gets]

*[The whole post in one sentence.]*

[Open with a moment, a number or a question that the reader knows from their own work.]

## [The first point, as a claim]

[Make the point, then show it with one example.]

> [A quotation or a finding that backs it, with its source.]

## [The second point, as a claim]

[Take the strongest objection and answer it.]

## What to do next

[The one thing that the reader should try.]
`,
  },
]
