import { toSeconds } from '../../core/model/pull.ts';
import type { EditedText } from './issue-query.ts';

/** One edit of a description or issue. A side is null where that version cannot be had. */
export interface TextEdit {
  at: number;
  before: string | null;
  after: string | null;
}

// GitHub keeps the first version and the latest 99.
const VERSIONS_KEPT = 100;

/** Every edit that GitHub still knows of, oldest first. */
export function editsOf({ body, lastEditedAt, userContentEdits }: EditedText): TextEdit[] {
  if (!lastEditedAt) return [];
  const history = userContentEdits.toReversed().toSorted((a, b) => toSeconds(a.editedAt) - toSeconds(b.editedAt));
  if (history.length < 2) return [{ at: toSeconds(lastEditedAt), before: null, after: body }];
  const kept = history.map(({ editedAt, deletedAt, diff }) => ({ editedAt, diff: deletedAt ? null : diff }));
  const versions = [...kept, { editedAt: lastEditedAt, diff: body }];
  return versions.slice(1).map(({ editedAt, diff }, index) => ({
    at: toSeconds(editedAt),
    before: index === 0 && history.length >= VERSIONS_KEPT ? null : (versions[index]?.diff ?? null),
    after: diff,
  }));
}
