// Which files add the texts that the policy's rules look for. A file that cannot be read is never taken to add none.
import { isMediaName } from '../../core/model/file-kinds.ts';
import type { ChangedFile } from '../../core/model/files.ts';
import type { Policy } from '../../core/model/policy.ts';
import { type AddedText, asList } from '../../core/model/rule.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { addedLines } from '../../core/text/line-counts.ts';
import { folded } from '../../core/text/names.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { wholeText } from '../../core/text/readable.ts';
import {
  bytesOf,
  entriesOf,
  hasContents,
  isAddedEmpty,
  patchSides,
  type SourceWithContents,
  sizesOf,
} from './file-versions.ts';
import { isUncountedMedia, readBudget } from './weights.ts';

interface Search {
  texts: string[];
  files: ChangedFile[];
}

function addsNothing(file: ChangedFile): boolean {
  const onlyDeletes = file.added === 0 && file.deleted > 0;
  return file.status === 'removed' || onlyDeletes || isAddedEmpty(file) || isUncountedMedia(file);
}

/** A file that moves in from where the rule does not look adds all its lines. Else a text could be merged there first. */
function filesWithin(files: ChangedFile[], globs: string[]): ChangedFile[] {
  const isWithin = globs.length > 0 ? pathMatcher(globs, 'ban') : (): boolean => true;
  return files
    .filter(({ path }) => isWithin(path))
    .map((file): ChangedFile => {
      const { path, previousPath = path, blob } = file;
      const wasSearched = isWithin(previousPath) && (!isMediaName(previousPath) || isMediaName(path));
      return wasSearched ? file : { path, status: 'added', blob, added: 0, deleted: 0 };
    })
    .filter((file) => !addsNothing(file));
}

/** null unless the patch shows the whole edit. */
function addedInPatch(source: SourceWithContents, file: ChangedFile): string | null {
  if (file.added === 0 || !patchSides(source, file)) return null;
  const lines = (source.contents.patches?.get(file.path) ?? '').split('\n');
  return lines.flatMap((line) => (line.startsWith('+') ? line.slice(1) : [])).join('\n');
}

async function addedInContent(source: SourceWithContents, files: ChangedFile[]): Promise<(string | null)[]> {
  const { objects } = source.contents;
  const sized = await Promise.all(
    files.map(async (file) => {
      const delta = await entriesOf(source, file);
      return { file, delta, sizes: delta.before?.id === delta.after?.id ? null : await sizesOf(objects, delta) };
    }),
  );
  // The budget is spent in the order of the files, so that every evaluation leaves the same ones unread.
  const mayRead = readBudget();
  return Promise.all(
    sized.map(async ({ file, delta, sizes }) => {
      if (!sizes) return '';
      const bytes = mayRead(file, sizes) ? await bytesOf(objects, delta) : null;
      return bytes && addedLines(wholeText(bytes.before), wholeText(bytes.after));
    }),
  );
}

/** The added lines of each file; null where they cannot be read. */
async function readAdded(change: ChangeSource, files: ChangedFile[]): Promise<Map<ChangedFile, string | null>> {
  if (!hasContents(change) || files.length === 0) return new Map();
  const counted = files.filter(({ added }) => added > 0);
  const { contents } = change;
  const patches = contents.patches ?? (counted.length > 0 ? await contents.readPatches?.(counted) : undefined);
  const source = { ...change, contents: { ...contents, patches } };
  const added = new Map(files.map((file) => [file, addedInPatch(source, file)]));
  const others = files.filter((file) => added.get(file) === null);
  for (const [at, text] of (await addedInContent(source, others)).entries()) added.set(others[at] as ChangedFile, text);
  return new Map([...added].map(([file, text]) => [file, text && folded(text)]));
}

/** A list for each rule, in the policy's order. */
export async function addedTextsOf(source: ChangeSource, { rules }: Policy): Promise<AddedText[][]> {
  const searches = rules.map(
    ({ when }): Search => ({
      texts: asList(when.adds),
      files: when.adds ? filesWithin(source.files, asList(when.paths)) : [],
    }),
  );
  const added = await readAdded(source, [...new Set(searches.flatMap(({ files }) => files))]);
  return searches.map(({ texts, files }) =>
    files.flatMap((file) => {
      const lines = added.get(file) ?? null;
      const text = lines === null ? null : texts.find((each) => lines.includes(folded(each)));
      return text === undefined ? [] : { path: file.path, text };
    }),
  );
}
