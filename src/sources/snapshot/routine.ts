// Changes whose content says what they are: a revert, a release, or new versions of actions.
import { isLockFile, WORKFLOW_FILES } from '../../core/model/file-kinds.ts';
import { baseName, type ChangedFile, namesOf } from '../../core/model/files.ts';
import type { Policy, RoutineKind } from '../../core/model/policy.ts';
import type { Origin } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { decodeFile } from '../../core/text/decode.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { unique } from '../../core/text/words.ts';
import { sizelessMatcher } from '../../core/verdict/size.ts';
import { differences } from './same-change.ts';
import { diffCommits } from './tree-diff.ts';

interface EditedLine {
  path: string;
  before: string;
  after: string;
  /** The file's lines up to this one. */
  above(): string[];
}

const MOST_FILES = 100;
const MOST_LINES_IN_A_FILE = 100;
const LONGEST_LINE = 500;
const REVERTS = /\bThis reverts commit ([0-9a-f]{64}|[0-9a-f]{40})\b/;
// GitHub's Revert button writes this description, and may name no commit.
const REVERTS_PULL = /^Reverts [\w.-]{1,100}\/[\w.-]{1,100}#([1-9]\d{0,8})\b/m;
// Three numbers and no fourth, so that an IP address is none.
const VERSION = /(?<![\d.])\d{1,9}\.\d{1,9}\.\d{1,9}(?:-[a-z][a-z\d]{0,15}(?:\.\d{1,9})?)?(?!\.?\d)/gi;
const VERSION_WORD = /(?<![a-z-])(?:version|Version|VERSION)(?![a-z])/;
/** Somebody else's version, on its line: `serde = { version = …`, `<PackageReference Version=…`, `<log4j.version>`. */
const FOREIGN_VERSION =
  /= *\{.*version|<\w*(?:Reference|Version) .*Version=|<[\w.-]+\.version>|(?:\bid\b|group:).*version/;
const FOREIGN_SECTION = /dependenc|plugin|<parent>|Reference\b|^\[(?:libraries|versions)/i;
const ACTION_REF = /^([ -]*uses: *["']?[\w./-]+)@[\w./-]+(["']?)(?: +#.*)?$/;

async function revertedCommit({ history }: ChangeSource, { commits, body }: Origin): Promise<string | null> {
  const [commit, other] = unique(
    [body, ...commits.map(({ message }) => message)].flatMap((text) => REVERTS.exec(text)?.[1] ?? []),
  );
  if (commit && !other) return commit;
  const pull = REVERTS_PULL.exec(body)?.[1];
  return (pull && (await history?.mergeOf?.(Number(pull)))) || null;
}

/** The message only says where to look. The trees decide. */
async function isRevert(source: ChangeSource, origin: Origin): Promise<boolean> {
  const { history, base, head, files } = source;
  const commit = await revertedCommit(source, origin);
  const parent = commit && (await history?.parentOnBase(commit));
  if (!history || !commit || !parent) return false;
  const { objects } = history;
  const [undoing, all] = await Promise.all([diffCommits(objects, commit, parent), diffCommits(objects, base, head)]);
  const changed = new Set(files.flatMap(namesOf));
  const own = new Map([...all].filter(([path]) => changed.has(path)));
  return own.size === changed.size && (await differences(objects, undoing, own, files)).length === 0;
}

/** null unless every file only has lines replaced in place, against the base's tip. */
async function editedLines({ read, base, head }: ChangeSource, files: ChangedFile[]): Promise<EditedLine[] | null> {
  const isInPlace = ({ status, added, deleted }: ChangedFile): boolean =>
    status === 'modified' && added === deleted && added > 0 && added <= MOST_LINES_IN_A_FILE;
  if (files.length === 0 || files.length > MOST_FILES || !files.every(isInPlace)) return null;
  const reply = await read({
    files: files.flatMap(({ path }) => [base, head].map((revision) => ({ revision, path }))),
  });
  const texts = reply.files.map((file) => file && decodeFile(file));
  const edited: EditedLine[] = [];
  for (const [at, { path }] of files.entries()) {
    const [before, after] = texts.slice(at * 2, at * 2 + 2).map((text) => (text?.ok ? text.value.split('\n') : null));
    if (!before || before.length !== after?.length) return null;
    for (const [line, text] of after.entries())
      if (text !== before[line])
        edited.push({ path, before: before[line] as string, after: text, above: () => after.slice(0, line) });
  }
  return edited.length > 0 ? edited : null;
}

/** Whether the line, a line that it is indented under, or its TOML table is about dependencies. */
function isForeign({ after, above }: EditedLine): boolean {
  const indentOf = (line: string): number => line.search(/\S/);
  const lines = above().filter((line) => line.trim());
  const enclosing = [lines.findLast((line) => /^\[/.test(line)) ?? ''];
  let indent = indentOf(after);
  for (const line of lines.reverse()) {
    if (indentOf(line) < indent) enclosing.push(line);
    indent = Math.min(indent, indentOf(line));
  }
  return FOREIGN_VERSION.test(after.slice(0, LONGEST_LINE)) || enclosing.some((line) => FOREIGN_SECTION.test(line));
}

/** Every number that moves is one that a line declares as a version, so a dependency's or a protocol's is not. */
function isRelease(lines: EditedLine[], hasFloor: Matcher): boolean {
  const movesIn = ({ before, after }: EditedLine): string[] => {
    const old = before.match(VERSION) ?? [];
    return (after.match(VERSION) ?? []).flatMap((version, at) => (version === old[at] ? [] : `${old[at]} ${version}`));
  };
  const declaring = lines.filter(
    (line) => !hasFloor(line.path) && VERSION_WORD.test(`${baseName(line.path)} ${line.after}`) && !isForeign(line),
  );
  const declared = new Set(declaring.flatMap(movesIn));
  return lines.every(
    (line) =>
      line.before.replace(VERSION, '\0') === line.after.replace(VERSION, '\0') &&
      movesIn(line).every((move) => declared.has(move)),
  );
}

function movesActions(lines: EditedLine[]): boolean {
  const isWorkflow = pathMatcher(WORKFLOW_FILES);
  return lines.every(
    ({ path, before, after }) =>
      isWorkflow(path) &&
      ACTION_REF.test(after) &&
      before.replace(ACTION_REF, '$1$2') === after.replace(ACTION_REF, '$1$2'),
  );
}

/** Which of the policy's routine changes this is. One that only looks like one costs no request. */
export async function routineOf(source: ChangeSource, policy: Policy, origin: Origin): Promise<RoutineKind | null> {
  const asks = (kind: RoutineKind): boolean => policy.routine.includes(kind);
  if (asks('revert') && (await isRevert(source, origin))) return 'revert';
  if (!asks('release') && !asks('action_versions')) return null;
  const [isSizeless, hasFloor] = [
    sizelessMatcher(policy),
    pathMatcher(
      policy.floors.flatMap(({ paths }) => paths),
      'ban',
    ),
  ];
  // A routine change is spared the preset's floors, so no file that has one may ride along unread.
  const ridesAlong = (path: string): boolean => (isSizeless(path) || isLockFile(path)) && !hasFloor(path);
  const lines = await editedLines(
    source,
    source.files.filter((file) => !namesOf(file).every(ridesAlong)),
  );
  if (lines && asks('action_versions') && movesActions(lines)) return 'action_versions';
  return lines && asks('release') && isRelease(lines, hasFloor) ? 'release' : null;
}
