import type { Snapshot } from '../../core/model/snapshot.ts';
import { type Criterion, DESCRIPTION, isOutsideGit, type Task } from '../../core/model/task.ts';
import { bestProof, type WitnessedProof, type WitnessReading } from '../../core/model/witness.ts';
import { keepingTypeOf } from '../../formats/task/plan/behaviour.ts';
import { readWrittenPlan } from '../../formats/task/written/read-plan.ts';
import { proofCollector } from '../../formats/test-names/tally.ts';
import type { WitnessedTest, WitnessRecord } from '../../generated/witness.ts';
import { describedBy } from './text-plan.ts';

const OUTCOMES = ['passed', 'flaky', 'failed', 'skipped'] as const;

/** With a second task in the change, a criterion's id alone could be of either. */
function proofsFor(task: Task, record: WitnessRecord, others: string[], isOnlyTask: boolean): WitnessedProof[] {
  if (task.criteria.length === 0) return [];
  // `description` and `#12` are no ids that a test could be named after.
  const id = isOutsideGit(task) ? '' : task.id;
  const otherTasks = others.filter((other) => other !== task.id);
  const collector = proofCollector(id, task.criteria, { otherTasks, titles: record.titles ?? [] });
  const best = new Map<Criterion, WitnessedTest | undefined>();
  for (const test of record.tests) {
    const { name, file, suites = [], classname = '', head: outcome, change } = test;
    for (const criterion of collector.add(
      { name, file, suites, classname, outcome },
      isOnlyTask && change === 'added',
    )) {
      best.set(criterion, bestProof([best.get(criterion) ?? test, test]));
    }
  }
  for (const { file, suites = [], classname = '', ...names } of record.other_tests ?? []) {
    for (const outcome of OUTCOMES) {
      for (const name of names[outcome] ?? []) collector.add({ name, file, suites, classname, outcome });
    }
  }
  return collector.proofs().map((proof, at) => ({ ...proof, provedBy: best.get(task.criteria[at] as Criterion) }));
}

function howBehaviourIsKept({ origin }: Snapshot, tasks: Task[]): string | null {
  const { title, text } = describedBy(origin);
  const type = keepingTypeOf(title);
  if (type) return `its title has the type \`${type}\``;
  const isSaid = tasks.some((task) => task.keepsBehaviour) || readWrittenPlan(DESCRIPTION, text).keepsBehaviour;
  return isSaid ? 'it has the line `Behaviour: unchanged`' : null;
}

/** Tests are matched to criteria here and not by the witness, since a plan can be edited after the tests have run. */
export function withWitness<Facts extends Snapshot>(snapshot: Facts, reading: WitnessReading): Facts {
  if (reading.state !== 'found') return { ...snapshot, witness: reading };
  const { other_tests: _tests, titles: _titles, other_tasks: beside = [], ...record } = reading.record;
  const tasks = snapshot.tasks.flatMap(({ task, planOnly }) => (planOnly ? [] : task));
  const others = [...beside, ...snapshot.tasks.flatMap(({ task }) => (isOutsideGit(task) ? [] : task.id))];
  const criteria = tasks.map((task) => [task.path, proofsFor(task, reading.record, others, tasks.length === 1)]);
  const keepsBehaviour = howBehaviourIsKept(snapshot, tasks);
  return { ...snapshot, witness: { ...reading, record, criteria: Object.fromEntries(criteria), keepsBehaviour } };
}
