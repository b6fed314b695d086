import { stringify } from 'yaml';
import type { ChangedFile, StoredFile } from '../../src/core/model/files.ts';
import type { PullFacts } from '../../src/core/model/pull.ts';
import type { Snapshot } from '../../src/core/model/snapshot.ts';
import type { ChangeSource, Location } from '../../src/core/model/source.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { resolvePolicy } from '../../src/formats/policy/resolve.ts';
import { buildSnapshot } from '../../src/sources/snapshot/build.ts';
import { sha256 } from '../../src/system/hash.ts';
import { policyIn } from './parents.ts';

export const FOLDER = 'docs/working/TASK-1';
export const CONTRACT = `${FOLDER}/contract.yml`;
export const PLAN = '## Goal\nTokens expire.\n\n## Acceptance Criteria\n- AC-1: an expired token is refused\n';
export const BASE = 'b'.repeat(40);
export const HEAD = 'c'.repeat(40);
export const NOW = 1_800_000_000;

type Texts = Record<string, string>;

/** The smallest contract, with the keys of each section laid over it. */
export function contractText(sections: Record<string, any> = {}) {
  const body: Record<string, any> = {
    actor: { type: 'human', role: 'Executor' },
    transition: { current_state: 'Tokens never expire', desired_state: 'Tokens expire' },
    contract: { allowed_operations: ['change **'], forbidden_operations: [], invariants: [], stop_conditions: [] },
    warrant_required: {},
    uncertainty_handling: {},
    projection_required: {},
    obstruction_handling: {},
  };
  for (const [name, keys] of Object.entries(sections)) body[name] = { ...body[name], ...keys };
  return stringify({ transition_contract: body });
}

/** The policy that a file with these values gives. */
export function policyWith(values: object = {}) {
  const text = stringify(values);
  return resolvePolicy({ path: '.github/warrant.yml', text, values, lineOf: () => 1 });
}

export function approvalText(id: string, planDigest: string, baseCommit?: string) {
  return JSON.stringify({
    task_id: id,
    phase: 'C-3',
    c3_status: 'APPROVED',
    approved_by: 'reviewer-a',
    approved_at: '2027-01-01T00:00:00Z',
    plan_hash: sha256(PLAN),
    ...(planDigest ? { _warrant: { version: 1, plan_digest: planDigest, base_commit: baseCommit } } : {}),
  });
}

export interface Scene {
  contract?: Record<string, any>;
  policy?: object;
  base?: Texts;
  /** null removes a file. The default modifies src/token.ts. */
  change?: Record<string, string | null>;
  /** Written in the task folder by the change. */
  records?: Texts;
  /** Old name, new name, and lines edited. */
  renames?: [string, string, number?][];
  /** What differs on the base since each commit. */
  diffs?: Record<string, string[]>;
  /** Collects one entry for each call to the source. */
  calls?: string[];
}

export function sourceOf(scene: Scene): ChangeSource {
  const base: Texts = {
    'src/token.ts': 'old',
    'test/token.test.ts': 'old',
    [`${FOLDER}/plan.md`]: PLAN,
    [CONTRACT]: contractText(scene.contract),
    ...(scene.policy ? { '.github/warrant.yml': stringify(scene.policy) } : {}),
    ...scene.base,
  };
  const records = Object.entries(scene.records ?? {}).map(([name, text]) => [`${FOLDER}/${name}`, text]);
  const change = {
    ...(scene.change ?? (scene.renames ? {} : { 'src/token.ts': 'new' })),
    ...Object.fromEntries(records),
  };
  const head = { ...base, ...change };
  const textsAt = (revision: string) =>
    Object.entries<string | null>(revision === HEAD ? head : base).filter(
      (entry): entry is [string, string] => entry[1] !== null,
    );
  const stored = ([path, text]: [string, string]): StoredFile => {
    const bytes = Buffer.from(text);
    return { path, kind: 'file', blob: sha256(text), size: bytes.length, bytes };
  };
  const below = ({ revision, path }: Location) =>
    textsAt(revision)
      .filter(([name]) => name.startsWith(`${path}/`))
      .map((entry): [string, StoredFile] => [entry[0].slice(path.length + 1), stored(entry)]);
  const files = Object.entries<string | null>(change).map(([path, text]): ChangedFile => {
    const status = text === null ? 'removed' : path in base ? 'modified' : 'added';
    return { path, status, blob: text === null ? null : sha256(text), added: 1, deleted: 0 };
  });
  for (const [previousPath, path, added = 0] of scene.renames ?? [])
    files.push({ path, previousPath, status: 'renamed', blob: sha256(path), added, deleted: 0 });
  return {
    base: BASE,
    trusted: BASE,
    head: HEAD,
    files,
    async read(request) {
      scene.calls?.push('read');
      return {
        files: (request.files ?? []).map(
          ({ revision, path }) =>
            textsAt(revision)
              .filter(([name]) => name === path)
              .map(stored)[0] ?? null,
        ),
        folders: (request.folders ?? []).map((location) => ({ path: location.path, files: new Map(below(location)) })),
        listings: (request.listings ?? []).map((location) => [
          ...new Set(below(location).map(([name]) => name.split('/')[0] as string)),
        ]),
      };
    },
    async diff(from) {
      scene.calls?.push('diff');
      return scene.diffs?.[from] ?? null;
    },
  };
}

export async function snapshotOf(scene: Scene) {
  const source = sourceOf(scene);
  const origin = { author: 'agent', branch: '', title: '', body: 'Task: TASK-1', commits: [] };
  const now = new Date(NOW * 1000).toISOString();
  return buildSnapshot({ source, ...(await policyIn(source)), origin, now });
}

/** A pull request that these people approved, so many hours ago. */
export function pullWith(approvals: Record<string, number> = {}, more: Partial<PullFacts> = {}): PullFacts {
  return {
    repository: 'acme/demo',
    number: 1,
    repositoryUrl: 'https://example.com/acme/demo',
    head: HEAD,
    author: { login: 'agent', bot: false },
    publisher: null,
    labels: ['brain:approved'],
    events: Object.entries(approvals).map(([login, hours]) => ({
      kind: 'review',
      state: 'approved',
      commit: HEAD,
      dismissal: null,
      actor: { login, bot: false },
      at: NOW - hours * 3600,
      viaApp: false,
    })),
    pushes: [{ before: null, after: HEAD, at: NOW - 1000 * 3600, actor: 'agent' }],
    commitIds: [HEAD],
    earlierHeads: {},
    people: {
      'reviewer-a': { role: 'write', teams: { '@acme/security': false } },
      'reviewer-b': { role: 'write', teams: { '@acme/security': true } },
      outsider: { role: 'none', teams: { '@acme/security': true } },
    },
    checks: [],
    ...more,
  };
}

export async function judged(scene: Scene, more: Partial<Snapshot> = {}) {
  const { verdict } = judge({ ...(await snapshotOf(scene)), ...more });
  const own = <T extends { gate: string }>(list: T[]) => list.filter(({ gate }) => gate === 'contract');
  const clauses = verdict.tasks[0]?.clauses ?? [];
  return {
    verdict,
    status: own(verdict.reasoning_path)[0]?.status,
    obstructions: own(verdict.obstructions),
    /** Each obstruction as "code field". */
    breaches: own(verdict.obstructions).map((each) => `${each.code} ${each.affected_contract_field}`),
    notes: own(verdict.notes).map(({ code }) => code),
    clauses,
    clause: (field: string) => clauses.find((each) => each.field === field)?.status,
  };
}
