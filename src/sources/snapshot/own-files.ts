// Whether a change touches nothing but Warrant's own files. Names say where to look, and contents decide.

import { isGuardedByParent } from '../../core/approvals/floors.ts';
import { allNames, baseName, kindOfMode, parentOf, type TreeEntry } from '../../core/model/files.ts';
import { AGENTS_PATH, COPY_FILES } from '../../core/model/own-files.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { splitAtBlock } from '../../core/text/agents-block.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { unique } from '../../core/text/words.ts';
import { staysOwnWorkflow } from '../../formats/workflow/own.ts';
import { gitBlobId } from '../../system/hash.ts';
import { hasContents, type SourceWithContents } from './file-versions.ts';

const WHOLLY_OWN: string[] = [POLICY_PATH, ...Object.values(COPY_FILES)];
const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const MOST_FILES = 16;

/** undefined if there is no such file, and null if it is no text. */
async function textAt({ read }: ChangeSource, revision: string, path: string): Promise<string | null | undefined> {
  const [file] = (await read({ files: [{ revision, path }] })).files;
  if (!file) return undefined;
  const text = decodeFile(file);
  return text.ok ? text.value : null;
}

async function entryAt(
  { contents }: SourceWithContents,
  revision: string,
  path: string,
): Promise<TreeEntry | undefined> {
  return (await contents.objects.treeAt({ revision, path: parentOf(path) }, 'names')).get(baseName(path));
}

async function isOwnWorkflow(source: ChangeSource, path: string): Promise<boolean> {
  const [before, after] = await Promise.all(
    [source.base, source.head].map((revision) => textAt(source, revision, path)),
  );
  return before !== null && after !== null && staysOwnWorkflow(path, before, after);
}

/** A link's id is that of its target's name, so the link need not be read. */
async function isAgentsFile(source: SourceWithContents, path: string): Promise<boolean> {
  if (path === AGENTS_PATH) return true;
  const entry = await entryAt(source, source.base, AGENTS_PATH);
  if (!entry || kindOfMode(entry.mode) !== 'link') return false;
  return [path, `./${path}`].some((target) => gitBlobId(Buffer.from(target), entry.id) === entry.id);
}

async function changesOnlyBlock(source: SourceWithContents, path: string): Promise<boolean> {
  const partsAt = async (revision: string): Promise<{ block?: string; rest: string } | null> => {
    const text = await textAt(source, revision, path);
    if (text === null) return null;
    const { before = text ?? '', inside, after = '' } = splitAtBlock(text ?? '') ?? {};
    return { block: inside, rest: [before.trimEnd(), after.trimEnd()].join('\0') };
  };
  const [base, head] = await Promise.all([partsAt(source.base), partsAt(source.head)]);
  if (!base || !head || base.block === head.block) return false;
  if (base.rest === head.rest) return true;
  // The base may have moved on outside the block.
  const fork = await partsAt(await source.contents.fork());
  return fork !== null && fork.block === base.block && fork.rest === head.rest;
}

async function hasOwnContent(source: SourceWithContents, path: string): Promise<boolean> {
  if (WHOLLY_OWN.includes(path)) return true;
  if (WORKFLOW.test(path)) return isOwnWorkflow(source, path);
  return (await isAgentsFile(source, path)) && changesOnlyBlock(source, path);
}

/** A link or a submodule would bring in what lies elsewhere. */
async function isPlainOrGone(source: SourceWithContents, path: string): Promise<boolean> {
  const entry = await entryAt(source, source.head, path);
  return !entry || ['file', 'executable'].includes(kindOfMode(entry.mode));
}

/** false for the policy alone, which its name settles. */
export async function touchesOnlyOwnFiles(source: ChangeSource, policy: Policy): Promise<boolean> {
  if (source.files.length > MOST_FILES || !hasContents(source)) return false;
  const paths = unique(allNames(source.files));
  const [other, second] = paths.filter((path) => !WHOLLY_OWN.includes(path) && !WORKFLOW.test(path));
  if (second || (other && !other.endsWith('.md')) || paths.every((path) => path === POLICY_PATH)) return false;
  if (isGuardedByParent(policy, paths)) return false;
  const holds = async (test: typeof hasOwnContent): Promise<boolean> =>
    (await Promise.all(paths.map((path) => test(source, path)))).every(Boolean);
  return (await holds(hasOwnContent)) && holds(isPlainOrGone);
}
