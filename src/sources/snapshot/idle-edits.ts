// Which files of the policy's `paired` rules change without gaining or altering a word.
import { isMediaName } from '../../core/model/file-kinds.ts';
import { type ChangedFile, namesOf } from '../../core/model/files.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { IdleEdit, Snapshot } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { withoutSpacing } from '../../core/text/news.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { looseText } from '../../core/text/readable.ts';
import {
  bytesOf,
  entriesOf,
  hasContents,
  isAddedEmpty,
  isSubmodule,
  patchSides,
  type SourceWithContents,
} from './file-versions.ts';

type Edit = IdleEdit | 'real';

function editBetween(before: string, after: string): Edit {
  const [old, now] = [withoutSpacing(before), withoutSpacing(after)];
  if (old === now) return 'same_words';
  return now ? 'real' : 'emptied';
}

/** What shows without reading the file; null if that is not enough. */
function editAtSight(source: SourceWithContents, file: ChangedFile): Edit | null {
  if (isAddedEmpty(file)) return 'same_words';
  const patch = patchSides(source, file);
  const edit = patch && editBetween(patch.before, patch.after);
  // Words may remain outside the patch.
  return edit === 'emptied' ? null : edit;
}

async function editInContent(source: SourceWithContents, file: ChangedFile): Promise<Edit> {
  const { objects } = source.contents;
  const delta = await entriesOf(source, file);
  if (delta.before?.id === delta.after?.id) return 'same_words';
  if (isSubmodule(delta.after)) return 'real';
  if (isMediaName(file.path)) return delta.after && (await objects.size(delta.after)) > 0 ? 'real' : 'emptied';
  const bytes = await bytesOf(objects, delta);
  return bytes ? editBetween(looseText(bytes.before), looseText(bytes.after)) : 'real';
}

/** One real edit settles a side of a rule, so the others are then left unread. */
export async function idleEditsOf(source: ChangeSource, { paired }: Policy): Promise<Snapshot['idleEdits']> {
  if (!hasContents(source)) return [];
  const edits = new Map<string, Edit>();
  const hasRealEdit = async (files: ChangedFile[]): Promise<boolean> => {
    const kept = files.filter(({ status }) => status !== 'removed');
    if (kept.some((file) => editAtSight(source, file) === 'real')) return true;
    const read = async (file: ChangedFile): Promise<void> => {
      edits.set(file.path, editAtSight(source, file) ?? (await editInContent(source, file)));
    };
    await Promise.all(kept.map(read));
    return kept.some(({ path }) => edits.get(path) === 'real');
  };
  const examine = async ({ when, also }: Policy['paired'][number]): Promise<void> => {
    const [isTrigger, isPartner] = [pathMatcher(when), pathMatcher(also)];
    const triggers = source.files.filter((file) => namesOf(file).some(isTrigger));
    const partners = source.files.filter(({ path }) => isPartner(path));
    if (triggers.length > 0 && partners.length > 0 && !(await hasRealEdit(partners))) await hasRealEdit(triggers);
  };
  await Promise.all(paired.map(examine));
  return [...edits].flatMap(([path, edit]) => (edit === 'real' ? [] : { path, edit }));
}
