// What a push did to a branch. The event does not say: a workflow's copy of it lists no files.
import { unique } from '../../core/text/words.ts';
import type { GitHub } from './client.ts';
import { onRefusal } from './errors.ts';

export interface PushRange {
  before: string;
  after: string;
}

export interface PushedChange {
  paths: string[];
  commits: string[];
}

interface ComparedRange {
  status: string;
  total_commits: number;
  commits: { sha: string }[];
  files?: { filename: string; previous_filename?: string }[];
}

const MOST_COMPARED_FILES = 300;

/** Each file as its mode, id and path; null if the tree is too large for one reply. */
async function filesIn(github: GitHub, commit: string): Promise<Map<string, string> | null> {
  type Listing = { truncated: boolean; tree: { path: string; type: string; mode: string; sha: string }[] };
  const { data } = await github.get<Listing>(`~/git/trees/${commit}?recursive=1`);
  const files = data.tree.filter(({ type }) => type !== 'tree');
  return data.truncated ? null : new Map(files.map(({ path, mode, sha }) => [path, `${mode} ${sha}`]));
}

async function pathsByTrees(github: GitHub, { before, after }: PushRange): Promise<string[] | null> {
  const [old, now] = await Promise.all([filesIn(github, before), filesIn(github, after)]);
  return old && now && unique([...old.keys(), ...now.keys()]).filter((path) => old.get(path) !== now.get(path));
}

/** null unless the push only added commits, and all that it changed can be listed. */
export async function readPushedChange(github: GitHub, range: PushRange): Promise<PushedChange | null> {
  const reply = await github
    .get<ComparedRange>(`~/compare/${range.before}...${range.after}`)
    .catch(onRefusal([404, 422], null));
  if (reply?.data.status !== 'ahead') return null;
  const { commits, total_commits: total, files } = reply.data;
  if (!files || commits.length !== total) return null;
  const paths =
    files.length < MOST_COMPARED_FILES
      ? files.flatMap(({ filename, previous_filename: previous }) => (previous ? [filename, previous] : filename))
      : await pathsByTrees(github, range);
  return paths && { paths, commits: commits.map(({ sha }) => sha) };
}
