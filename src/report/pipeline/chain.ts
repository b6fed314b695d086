import type { Problem } from '../../core/model/problem.ts';
import { schemaProblems } from '../../core/text/schema-problems.ts';
import type { ExecutionResult, PhaseRecord } from '../../generated/execution-result.ts';
import { validate } from '../../generated/execution-result.validate.js';
import { hashOf, isTooDeep } from './json-value.ts';

export type { ExecutionResult, PhaseRecord };

const PHASES = ['structure', 'generation', 'polish'];
const DISTRUST = 'Do not rely on this result; produce it again.';

/** What the execution contract asks of every Structure artifact, whatever its own schema says. */
export function artifactProblems(artifact: unknown): Problem[] {
  const { conclusion, reasoning_path: path } = (artifact ?? {}) as Record<string, unknown>;
  const missing = [
    ...(Array.isArray(path) && path.length > 0 ? [] : ['reasoning_path']),
    ...(typeof conclusion === 'string' && conclusion.trim() ? [] : ['conclusion']),
  ];
  return missing.map((key) => ({
    cause: `The Structure artifact has no \`${key}\`.`,
    fix: 'Give it the steps of its reasoning and a conclusion.',
  }));
}

/** Whether a phase took what the one before it gave, and still holds what it gave itself. */
export function linkProblems(record: PhaseRecord, previous: PhaseRecord | undefined): Problem[] {
  const causes = [
    previous &&
      record.input_hash !== previous.output_hash &&
      `The input of the ${record.phase} phase is not the output of the ${previous.phase} phase.`,
    hashOf(record.output) !== record.output_hash && `The output of the ${record.phase} phase does not match its hash.`,
  ];
  return causes.flatMap((cause) => (cause ? [{ cause, fix: DISTRUST }] : []));
}

function orderProblems(phases: PhaseRecord[]): Problem[] {
  const names: string[] = phases.map((record) => record.phase);
  const skipped = PHASES.filter((phase) => !names.includes(phase));
  if (skipped.length > 0) return skipped.map((phase) => ({ cause: `The ${phase} phase was skipped.`, fix: DISTRUST }));
  if (names.join() === PHASES.join()) return [];
  return [{ cause: 'The phases are repeated or out of order: they run structure, generation, polish.', fix: DISTRUST }];
}

/** Finds a changed, skipped or reordered phase. Anyone can compute hashes: only a signature says who made a result. */
export function verifyChain(result: unknown): Problem[] {
  if (isTooDeep(result)) return [{ cause: 'The result is nested too deeply to be one of ours.', fix: DISTRUST }];
  if (!validate(result)) {
    return schemaProblems(validate.errors ?? [], '', () => 0).map(({ cause }) => ({ cause, fix: DISTRUST }));
  }
  const { phases } = result;
  const disorder = orderProblems(phases);
  if (disorder.length > 0) return disorder;
  const unprinted = typeof phases[2]?.output.text !== 'string';
  return [
    ...phases.flatMap((record, index) => linkProblems(record, phases[index - 1])),
    ...artifactProblems(phases[0]?.output).map(({ cause }) => ({ cause, fix: DISTRUST })),
    ...(unprinted ? [{ cause: 'The output of the polish phase has no `text`.', fix: DISTRUST }] : []),
  ];
}
