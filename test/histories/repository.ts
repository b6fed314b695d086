// The repository that a history is played in: its branches on the sandbox, and what the model knows of them.

import { lines, POLICY } from '../bot/stage.ts';
import { readCommit, writeCommit } from '../sandbox/git/commits.ts';
import { applyFiles, type Files } from '../sandbox/git/trees.ts';
import type { InProcessSandbox } from '../sandbox/in-process.ts';
import { type Base, createMergeModel, type Pull } from './merge-model.ts';
import {
  type Change,
  createPullModel,
  createText,
  type Head,
  type Layer,
  type Push,
  type Rules,
  type Text,
} from './pull-model.ts';

/** `main` and `release` require a pass. `staging` is protected by another check, and `develop` not at all. */
export const BASES = ['main', 'release', 'staging', 'develop'];
export const GATED = ['main', 'release'];
export const AUTHOR = 'owner';
export const ISSUE = 1;
export const FIRST: Change = { line: 'fixed', executable: false, guarded: false };
export const LAX: Record<'advise' | 'lax', Rules> = {
  advise: { advises: true, guards: true },
  lax: { advises: false, guards: false },
};

const SHARED_LAYERS = 2;

/** A description or an issue. Only `criterion` is part of the plan. */
export interface Wording {
  criterion: string;
  ticked: boolean;
  remark: string;
}

export interface Writing {
  number: number;
  opening: string;
  versions: Wording[];
  model: Text;
}

/** A comment or a review. */
export interface Said {
  id: number;
  dismissible?: boolean;
}

export interface PlayedPull extends Pull {
  branch: 'fix' | 'lower';
  author: string;
  description: Writing;
  comments: Said[];
  reviews: Said[];
}

export const FIRST_WORDING: Wording = { criterion: 'is right', ticked: false, remark: 'None.' };

export function textOf(opening: string, { criterion, ticked, remark }: Wording): string {
  const item = `- [${ticked ? 'x' : ' '}] The line that "${opening.slice(0, 14)}" means ${criterion}`;
  return `${opening}\n\n## Acceptance criteria\n\n${item}\n\n## Screenshots\n\n${remark}\n`;
}

/** Only a Brain's approval, the guarded file and the hold count, and `light` takes two Brains. */
export function policyFile({ advises, guards }: Rules): Files {
  const text = `result_name: per_branch
enforcement: ${advises ? 'advise' : 'block'}
plan_sources: [description, issue]
contributors_may_approve: false
paired: [${guards ? '{ when: [guarded.txt], also: [never.txt] }' : ''}]
modes:
  ultra_light: { max_files: 50, max_lines: 100 }
  light: { max_files: 60, approvals: 2, gates: { plan: false, self_review: false, scope: false, acceptance: false } }
`;
  return { [POLICY]: text };
}

export const firstFiles = (lax: Rules): Files => ({ 'notes.txt': lines(), ...policyFile(lax) });

/** `github` holds `firstFiles(lax)`. Every branch starts there, so `develop` and `lower` keep that policy. */
export async function createRepository(github: InProcessSandbox, lax: Rules) {
  const { store } = github.world;
  const root = github.sha('main');
  const tipOf = (layers: Layer[]) => layers.at(-1)?.sha ?? root;

  /** Its date is an hour back, since a commit's date must decide nothing. */
  function commit(on: Layer[], files: Files, parents = [tipOf(on)]): string {
    const author = { name: 'agent', email: 'agent@example.com', time: github.now() - 3600 };
    const tree = applyFiles(store, readCommit(store, tipOf(on)).tree, files);
    return writeCommit(store, { tree, parents, author, committer: author, message: `Edit ${github.world.nextId()}` });
  }

  const withLayer = (on: Layer[], name: string, files?: Files): Layer[] => [
    ...on,
    { name, sha: commit(on, { [`${name}.txt`]: `${name}\n`, ...files }) },
  ];

  /** The work of others, which each base takes in its own time. It edits the file that the author edits. */
  let shared: Layer[] = [];
  for (let turn = 1; turn <= SHARED_LAYERS; turn++)
    shared = withLayer(shared, `shared-${turn}`, { 'notes.txt': lines({ 20: `shared ${turn}` }) });

  /** Every tip so far of each base. */
  const tips: Record<string, (Base & { sha: string })[]> = {};
  const rules = { main: { advises: false, guards: true }, release: LAX.lax, staging: LAX.advise };
  for (const [name, its] of Object.entries(rules))
    tips[name] = [{ sha: github.as(AUTHOR).forcePush(name, commit([], policyFile(its))), layers: [], rules: its }];
  tips.develop = [{ sha: github.as(AUTHOR).forcePush('develop', root), layers: [], rules: lax }];
  github.protect('release', 'warrant@release');
  github.protect('staging', 'deploy');

  const pushes: Record<'fix' | 'lower', Push[]> = { fix: [], lower: [] };
  const headOf = (branch: 'fix' | 'lower') => (pushes[branch].at(-1) as Push).head;
  const baseNamed = (name: string): Base =>
    name === 'lower' ? { layers: headOf('lower').layers, rules: lax } : (tips[name]?.at(-1) as Base);
  const model = createMergeModel(baseNamed);
  const pulls = model.pulls as PlayedPull[];

  /** Who pushes to `fix` next. */
  const pusher = { login: 'agent' };

  function pushHead(branch: 'fix' | 'lower', head: Head): void {
    const by = branch === 'fix' ? pusher.login : 'agent';
    github.as(by).forcePush(branch, head.sha);
    pushes[branch].push({ head, at: github.now(), by });
  }

  function pushFix(change: Change, layers: Layer[], parents?: string[]): void {
    const notes = (github.file(tipOf(layers), 'notes.txt') as string).split('\n').with(2, change.line).join('\n');
    const files = {
      'notes.txt': { content: notes, mode: change.executable ? '100755' : '100644' },
      ...(change.guarded && { 'guarded.txt': 'new\n' }),
    };
    pushHead('fix', { sha: commit(layers, files, parents), layers, change });
  }

  function pushLower(on: Layer[]): void {
    const layers = withLayer(on, `lower-${pushes.lower.length + 1}`);
    pushHead('lower', { sha: tipOf(layers), layers });
  }

  const writing = (number: number, opening: string): Writing => ({
    number,
    opening,
    versions: [FIRST_WORDING],
    model: createText(github.now()),
  });
  const issue = writing(ISSUE, 'The notes mislead.');
  await github.as(AUTHOR).openIssue({ body: textOf(issue.opening, FIRST_WORDING) });

  async function open(branch: 'fix' | 'lower', base: string, author = AUTHOR): Promise<PlayedPull> {
    const opening = branch === 'fix' ? `A line was wrong.\n\nFixes #${ISSUE}` : 'A file was missing.';
    const number = await github.as(author).open(branch, { base, body: textOf(opening, FIRST_WORDING) });
    const description = writing(number, opening);
    const texts = branch === 'fix' ? [description.model, issue.model] : [description.model];
    const its = createPullModel({ author, pushes: pushes[branch], texts, now: github.now });
    pulls.push({ number, branch, base, author, description, model: its, comments: [], reviews: [] });
    return pulls.at(-1) as PlayedPull;
  }

  return {
    github,
    model,
    pulls,
    issue,
    shared,
    tips,
    pushes,
    tipOf,
    headOf,
    baseNamed,
    parentsOf: ({ sha }: Head) => readCommit(store, sha).parents,
    pusher,
    pushHead,
    pushFix,
    pushLower,
    open,
  };
}

export type Repository = Awaited<ReturnType<typeof createRepository>>;

/** One step of a history. */
export interface Turn extends Repository {
  /** The pull request that the step is about. */
  pull: PlayedPull;
  by: string;
  /** Chooses among whatever there is to choose from. */
  pick<T>(options: T[]): T;
  /** Lets the gate hear of all that has happened. */
  catchUp(): Promise<void>;
  /** For a change that GitHub tells nobody of. */
  sendsNoEvent(): void;
}

export type Move = (turn: Turn) => unknown;
