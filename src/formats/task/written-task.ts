// Makes the one task model of plans that have no folder: a file, or a description with its issues.
import { baseName, type StoredFile } from '../../core/model/files.ts';
import { highestMode } from '../../core/model/mode.ts';
import {
  type Claim,
  type Criterion,
  criterionKey,
  type PlanSource,
  type Scope,
  type Task,
  type WrittenPlan,
} from '../../core/model/task.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { unique } from '../../core/text/words.ts';
import { sha256 } from '../../system/hash.ts';
import { planDigest } from './plan-digest.ts';
import { bindingParts } from './plan-edits.ts';
import { readWrittenPlan } from './written/read-plan.ts';

/** A description or an issue, as it was read. */
export interface PlanText {
  /** `description`, or an issue as `#12`. */
  path: string;
  source: PlanSource;
  plan: WrittenPlan;
  /** A Brain may have approved this text by itself, so no other may widen its file list. */
  labelled?: boolean;
}

type Identity = Pick<Task, 'id' | 'path' | 'sources' | 'planDocuments' | 'planDigest'>;

function taskOf(identity: Identity, plan: Omit<WrittenPlan, 'passages'>): Task {
  const missing = { state: 'missing', path: identity.path } as const;
  return {
    ...identity,
    ...plan,
    layout: 'markdown',
    parts: ['file_list'],
    planPath: identity.path,
    planHash: identity.planDigest,
    criteriaOptional: false,
    approval: missing,
    reviews: { self: missing, plan: missing, optimization: missing, external: missing, release: missing },
    handoff: missing,
    claimProblems: [],
    evidence: missing,
    contract: missing,
    result: missing,
    records: [],
  };
}

export function fileTask(file: StoredFile): Task {
  const { path } = file;
  const text = decodeFile(file);
  const { passages: _, ...plan } = text.ok
    ? readWrittenPlan(path, text.value)
    : { ...readWrittenPlan(path, ''), planProblems: text.problems };
  const id = baseName(path).replace(/\.md$/i, '');
  const digest = planDigest([[baseName(path), file]]);
  return taskOf({ id, path, sources: ['file'], planDocuments: [path], planDigest: digest }, plan);
}

/** One wording is one criterion, wherever it stands. Another that has its id gets the next free one. */
function joinCriteria(texts: PlanText[]): Pick<WrittenPlan, 'criteria' | 'claims'> {
  const byWording = new Map<string, Criterion>();
  const taken = new Set<string>();
  const claims: Claim[] = [];
  for (const { plan, source } of texts) {
    const ids = new Map<string, string>();
    for (const criterion of plan.criteria) {
      let { id } = criterion;
      for (let next = taken.size + 1; taken.has(criterionKey(id)); next += 1) id = `AC-${next}`;
      const kept = byWording.get(criterion.text) ?? { ...criterion, id };
      byWording.set(criterion.text, { ...kept, ticked: kept.ticked || criterion.ticked });
      taken.add(criterionKey(kept.id));
      ids.set(criterion.id, kept.id);
    }
    // An issue tells what failed before the change, which is no result of it.
    if (source === 'issue') continue;
    for (const claim of plan.claims) claims.push({ ...claim, criterion: ids.get(claim.criterion) ?? claim.criterion });
  }
  return { criteria: [...byWording.values()], claims };
}

function joinScopes(texts: PlanText[]): Scope | null {
  const scopesOf = (some: PlanText[]): Scope[] => some.flatMap(({ plan }) => plan.scope ?? []);
  const listing = texts.filter(({ plan }) => plan.scope?.allow.length);
  const binding = listing.filter(({ labelled }) => labelled);
  const lists = scopesOf(binding.length > 0 ? binding : listing);
  const [allow, deny] = [lists.flatMap((scope) => scope.allow), scopesOf(texts).flatMap((scope) => scope.deny)];
  return allow.length + deny.length > 0 ? { allow, deny, partial: lists.some((scope) => scope.partial) } : null;
}

export function suppliesAnything(plan: WrittenPlan): boolean {
  return plan.planProblems.length > 0 || Object.values(bindingParts(plan)).some((part) => part.length > 0);
}

/** The task that these texts make together, the issues first; null if none of them says anything. */
export function textTask(all: PlanText[]): Task | null {
  const texts = all.filter(({ plan }) => suppliesAnything(plan));
  const [first] = texts;
  if (!first) return null;
  const plans = texts.map(({ plan }) => plan);
  const modes = plans.flatMap(({ declaredMode }) => declaredMode ?? []);
  const bound = texts.map(({ path, plan }) => [path, bindingParts(plan)]);
  const identity: Identity = {
    id: first.path,
    path: first.path,
    sources: unique(texts.map(({ source }) => source)) as [PlanSource],
    planDocuments: texts.map(({ path }) => path),
    planDigest: sha256(`warrant-text-plan-v1\n${JSON.stringify(bound)}`),
  };
  return taskOf(identity, {
    goal: unique(plans.flatMap(({ goal }) => goal ?? [])).join('\n') || null,
    declaredMode: modes.length > 0 ? highestMode(modes) : null,
    ...joinCriteria(texts),
    scope: joinScopes(texts),
    hasRisks: plans.some(({ hasRisks }) => hasRisks),
    ...(plans.some(({ keepsBehaviour }) => keepsBehaviour) ? { keepsBehaviour: true } : {}),
    knownIssues: unique(plans.flatMap(({ knownIssues }) => knownIssues)),
    boxes: plans.flatMap(({ boxes }) => boxes),
    planProblems: plans.flatMap(({ planProblems }) => planProblems),
  });
}
