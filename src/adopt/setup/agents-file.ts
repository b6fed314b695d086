export const AGENTS_PATH = 'AGENTS.md';

const START = '<!-- warrant:start -->';

const BLOCK = `${START}
## Getting a change merged

Warrant gates every pull request here. \`warrant check\` says what a change lacks, and whose move it is.

1. Unless the change is tiny, plan first: use the task's folder if it has one, else run \`warrant new <task>\`. State the
   goal, the acceptance criteria and the files. Put \`Task: <task>\` in a commit message.
2. If \`warrant check\` asks for the plan's approval, stop and ask a person.
3. Change only the files that the plan lists. Put the task's id and the criterion's id in each test's name.
4. After your last edit, run \`warrant verify <task>\` and commit what it records. Fill in the reviews and the handoff
   that \`warrant check\` asks for, and say what does not work.
5. Open the pull request once \`warrant check\` leaves no move for the Maid, which is you.

Never approve for a person: do not run \`warrant approve\`, apply an approval label, or comment \`/warrant approve\`. Do not
edit the policy, an approval or recorded evidence to get through.
<!-- warrant:end -->
`;

/** A block that is there already is the repository's own to edit. */
export function withAgentsBlock(existing: string | null): string {
  if (existing?.includes(START)) return existing;
  if (!existing) return BLOCK;
  return `${existing}${existing.endsWith('\n') ? '' : '\n'}\n${BLOCK}`;
}
