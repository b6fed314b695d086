import type { Folder } from '../../core/model/files.ts';
import { describeProblem, type Problem } from '../../core/model/problem.ts';
import type { Task } from '../../core/model/task.ts';
import { validate as validateRun } from '../../generated/run.validate.js';
import { sha256 } from '../../system/hash.ts';
import { statedConditions } from './contract/conditions.ts';
import { parseContract } from './contract/read-contract.ts';
import { parseResult } from './contract/read-result.ts';
import { CANDIDATE, CONTRACT, EVIDENCE, RESULT } from './file-names.ts';
import {
  documentsOf,
  folderProblems,
  problemsIn,
  readJson,
  readStored,
  refine,
  type TaskFiles,
  taskFiles,
} from './files.ts';
import { detectLayout, isPlanDocument, taskIdOf } from './layouts.ts';
import { unquoted } from './markdown/sections.ts';
import { behaviourIn } from './plan/behaviour.ts';
import { boxesIn } from './plan/boxes.ts';
import { readMode } from './plan/mode.ts';
import { hasRisks } from './plan/prose.ts';
import { readScope } from './plan/scope.ts';
import { markedPlanDigest, planDigest } from './plan-digest.ts';
import { readApproval } from './records/approval.ts';
import { readClaims } from './records/claims.ts';
import { readHandoff, readKnownIssues } from './records/handoff.ts';
import { readReviews } from './records/reviews.ts';

const MOST_PROBLEMS = 50;

function unreadable(files: TaskFiles, name: string): Problem[] {
  if (name.endsWith('.md') && name !== CANDIDATE) return problemsIn(files.markdown(name));
  return problemsIn(readStored(files, name, (_path, value) => ({ ok: true, value })));
}

function misplaced(files: TaskFiles, main: string): Problem[] {
  const problems: Problem[] = [];
  if (!files.get(main))
    problems.push({ path: files.pathOf(main), cause: `The task has no ${main}.`, fix: 'Write it.' });
  const contract = files.get('contract.yaml');
  if (contract) {
    problems.push({ path: contract.path, cause: 'A contract of this name is not read.', fix: `Name it ${CONTRACT}.` });
  }
  return problems;
}

function distinct(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((each) => [describeProblem(each), each])).values()].slice(0, MOST_PROBLEMS);
}

/** Everything that the gates need from a task folder; null when it has no plan document. Bad content is reported in the result. */
export function readTask(folder: Folder): Task | null {
  const files = taskFiles(folder);
  const detected = detectLayout(folder.path, files.names);
  if (!detected) return null;
  const { layout } = detected;
  const id = taskIdOf(layout, folder.path);
  const main = layout.mainDocuments.find(files.get) ?? layout.mainDocuments[0];
  const mainDocument = files.get(main);
  const planFiles = [...folder.files].filter(([name]) => isPlanDocument(layout, name.toLowerCase()));
  const digests = { planDigest: planDigest(planFiles), markedPlanDigest: markedPlanDigest(planFiles) };

  const prose = documentsOf(files, layout.prose);
  const contract = readStored(files, CONTRACT, parseContract);
  const plan = layout.read(files, statedConditions(contract));
  const mode = readMode(documentsOf(files, layout.modeDocuments ?? layout.prose));
  const scope = readScope(prose);
  const claims = readClaims(files, id, plan.criteria);
  const regular = [...folder.files].filter(
    ([, { kind, size }]) => size > 0 && (kind === 'file' || kind === 'executable'),
  );
  return {
    id,
    path: folder.path,
    sources: ['folder'],
    layout: layout.name,
    parts: layout.parts,
    planPath: files.pathOf(main),
    planDocuments: planFiles.map(([, { path }]) => path).sort(),
    ...digests,
    planHash: sha256(mainDocument?.bytes ?? ''),
    planProblems: distinct([
      ...detected.problems,
      ...folderProblems(files),
      ...misplaced(files, main),
      ...files.names.filter((name) => isPlanDocument(layout, name)).flatMap((name) => unreadable(files, name)),
      ...mode.problems,
      ...plan.problems,
      ...scope.problems,
    ]),
    goal: plan.goal,
    declaredMode: mode.mode,
    criteria: plan.criteria,
    criteriaOptional: plan.criteriaOptional ?? false,
    scope: scope.scope,
    hasRisks: hasRisks(prose),
    ...behaviourIn(prose),
    knownIssues: readKnownIssues(files),
    boxes: boxesIn(documentsOf(files, layout.steps ? [layout.steps] : []).flatMap(unquoted)),
    approval: readApproval(files, { id, ...digests, planFiles, mainDocument }),
    reviews: readReviews(files),
    handoff: readHandoff(files),
    claims: claims.claims,
    claimProblems: claims.problems,
    evidence: refine(readJson(files, EVIDENCE, validateRun), ({ data }) => ({ ok: true, value: data })),
    contract,
    result: readStored(files, RESULT, parseResult),
    records: regular.map(([name]) => name).sort(),
  };
}
