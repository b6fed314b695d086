// An edit can take a reservation out of an approving review, or put a block into an old text. The history tells.
import { commandsIn } from '../../core/approvals/commands.ts';
import type { Command } from '../../core/model/command.ts';
import type { GitHub } from './client.ts';
import { TEXT_VERSION, type TextVersion } from './issue-query.ts';
import type { PullState } from './pull-state.ts';
import { editsOf, type TextEdit } from './text-history.ts';
import { type Writing, writingsOf } from './writings.ts';

/** By a writing's key, for those whose history can change a verdict. */
export type WritingEdits = Map<string, TextEdit[]>;

type VersionsNode = { userContentEdits: { nodes: (TextVersion | null)[] } | null } | null;

// Each can have 100 versions of 65,536 characters.
const AT_ONCE = 20;
const QUERY = `query($ids: [ID!]!) { nodes(ids: $ids) {
  ... on Comment { userContentEdits(first: 100) { nodes { ${TEXT_VERSION} } } } } }`;

function mayBlock({ name }: Command): boolean {
  return name === 'hold' || name === 'revoke' || name === 'mode';
}

function needsHistory({ lastEditedAt, review, body }: Writing): boolean {
  const mayApprove = review?.state === 'APPROVED' || review?.state === 'DISMISSED';
  return lastEditedAt !== null && (mayApprove || commandsIn(body).some(mayBlock));
}

/** No request unless such a text was edited. */
export async function readWritingEdits(github: GitHub, state: PullState): Promise<WritingEdits> {
  const edited = writingsOf(state).filter(needsHistory);
  const found: WritingEdits = new Map();
  for (let start = 0; start < edited.length; start += AT_ONCE) {
    const batch = edited.slice(start, start + AT_ONCE);
    const { data } = await github.graphql<{ nodes: VersionsNode[] }>(
      QUERY,
      { ids: batch.map(({ id }) => id) },
      ({ type }) => type === 'FORBIDDEN' || type === 'NOT_FOUND',
    );
    for (const [index, writing] of batch.entries()) {
      const listed = data.nodes[index]?.userContentEdits?.nodes ?? [];
      const userContentEdits = listed.every((version) => version !== null) ? listed : [];
      found.set(writing.key, editsOf({ ...writing, userContentEdits }));
    }
  }
  return found;
}

/** When an edit put this block into its text. It dates from then, or an older unhold or approval would undo it. */
export function editedInAt(command: Command, edits: TextEdit[] = []): number | undefined {
  const isIn = (text: string): boolean =>
    commandsIn(text).some((each) => JSON.stringify(each) === JSON.stringify(command));
  return mayBlock(command) ? edits.findLast(({ before }) => before === null || !isIn(before))?.at : undefined;
}
