import type { Clause, Inference, MaidResult } from '../../model/contract.ts';
import { findingOf } from '../../model/gate.ts';
import { writes } from '../../model/snapshot.ts';
import { count, listOf } from '../../text/words.ts';
import {
  AMEND,
  type ClauseFinding,
  type ClauseResult,
  type ContractInput,
  forBrain,
  held,
  noted,
  quote,
  unmet,
} from './clause-result.ts';
import { codeOf } from './coverage.ts';
import { judgeSources } from './sources.ts';

type OnItsWord = (clause: Clause, what: string) => ClauseResult;

const MOST_OBSTRUCTIONS = 10;

function judgeInferences(it: ContractInput, { inferences }: MaidResult, onItsWord: OnItsWord): ClauseResult[] {
  const { mayInfer, mayCommitInference, ifAffectsTransition, otherwise } = it.contract;
  const rule = (clause: Clause, code: string, kind: string, found: Inference[]): ClauseResult => {
    if (found.length === 0) return onItsWord(clause, `there is no inference that ${kind}`);
    const stops = clause.text === 'stop_as_obstruction';
    return unmet(it, clause, `the author reports ${count(found.length, 'such inference')}`, {
      code,
      owner: stops ? 'brain' : 'maid',
      paths: [it.task.result.path],
      line: found[0]?.line,
      reason: `The author reports an inference that ${kind}, and \`${clause.field}\` is ${clause.text}: ${listOf(found.map(({ text }) => quote(text)))}.`,
      next: stops
        ? `Decide the question, then ${AMEND}.`
        : `Confirm it from an allowed source or take it out of the work, or ${AMEND}.`,
    });
  };
  // Each inference is reported once, under the most specific clause that it breaches.
  const affecting = inferences.filter(({ affectsTransition }) => affectsTransition);
  const lesser = inferences.filter(({ affectsTransition }) => !affectsTransition);
  const once = (judged: ClauseResult, own: Inference[]): ClauseResult =>
    own.length > 0 ? judged : { ...judged, findings: [] };
  const committed = mayCommitInference.value ? [] : inferences.filter((each) => each.committed);
  const rest = lesser.filter((each) => !committed.includes(each));
  const stopsAnyway = otherwise.value === 'stop_as_obstruction';
  return [
    mayInfer.value
      ? held(mayInfer, 'inferences are permitted')
      : once(rule(mayInfer, 'inference_forbidden', 'it made unasked', inferences), rest),
    mayCommitInference.value
      ? held(mayCommitInference, 'committed inferences are permitted')
      : rule(mayCommitInference, 'inference_committed', 'the work rests on', committed),
    rule(ifAffectsTransition, 'inference_affects_transition', 'affects the transition', affecting),
    stopsAnyway || lesser.length === 0
      ? rule(otherwise, 'inference_stops', 'leaves the transition alone', lesser)
      : forBrain(otherwise, `the author inferred ${listOf(lesser.map(({ text }) => quote(text)))}`),
  ];
}

function judgeObstructions(it: ContractInput, { obstructions }: MaidResult, onItsWord: OnItsWord): ClauseResult {
  const { obstructionFields: clause } = it.contract;
  const paths = [it.task.result.path];
  const faults = obstructions.flatMap(
    ({ reason, affectedField, nextDecision, resolved, keys, line }, index): ClauseFinding[] => {
      const lacking = clause.value.filter((field) => !keys.includes(field)).map((field) => `\`${field}\``);
      const incomplete: ClauseFinding = {
        code: 'obstruction_incomplete',
        paths,
        line,
        reason: `\`obstructions[${index}]\` lacks ${listOf(lacking)}, which the contract requires.`,
        next: 'Add what is missing.',
      };
      const open: ClauseFinding = {
        code: 'obstruction_open',
        owner: 'brain',
        paths,
        line,
        reason: `The author reports an open obstruction${affectedField ? ` at ${quote(affectedField)}` : ''}: ${quote(reason ?? 'no reason is given')}.`,
        next: `Decide${nextDecision ? ` ${quote(nextDecision)}` : ''}. The author then marks it \`"resolved": true\`.`,
      };
      return [...(resolved ? [] : [open]), ...(lacking.length > 0 ? [incomplete] : [])];
    },
  );
  if (faults.length === 0) return onItsWord(clause, 'no obstruction is open');
  return unmet(it, clause, 'an obstruction is open or incomplete', ...faults.slice(0, MOST_OBSTRUCTIONS));
}

/** The clauses that only result.json can speak to. */
export function judgeAccount(it: ContractInput): ClauseResult[] {
  const { contract, snapshot, task } = it;
  const { actorType } = contract;
  const { result } = task;
  if (result.state !== 'valid') {
    const { sources, mayInfer, mayCommitInference, ifAffectsTransition, otherwise, obstructionFields } = contract;
    const unheard = [...sources, mayInfer, mayCommitInference, ifAffectsTransition, otherwise, obstructionFields];
    return [
      judgeAbsence(it),
      ...unheard.map((clause) => forBrain(clause, 'there is no result.json to compare it with')),
    ];
  }
  const isFresh = writes(snapshot, result.path);
  const onItsWord: OnItsWord = (clause, what) =>
    isFresh
      ? held(clause, `by the author's own account, ${what}`)
      : forBrain(clause, 'result.json is from an earlier change');
  return [
    isFresh
      ? held(actorType, "result.json is there, and is the author's own account")
      : noted(it, actorType, 'result.json is from an earlier change', {
          code: 'result_reused',
          paths: [result.path],
          reason: "This change does not write result.json, so the author's own account may be of earlier work.",
          next: 'Ask for it to be brought up to date, if this work relied on or inferred anything else.',
        }),
    ...judgeSources(it, result.value, onItsWord),
    ...judgeInferences(it, result.value, onItsWord),
    judgeObstructions(it, result.value, onItsWord),
  ];
}

function judgeAbsence(it: ContractInput): ClauseResult {
  const { actorType } = it.contract;
  const { result } = it.task;
  if (result.state === 'invalid') {
    const faults = result.problems.map((problem) => findingOf(problem, 'result_invalid'));
    return unmet(it, actorType, 'result.json is not valid', ...faults);
  }
  if (actorType.value !== 'ai' || codeOf(it.snapshot, it.task).length === 0)
    return forBrain(actorType, 'only an ai that changes code must write result.json');
  return unmet(it, actorType, 'there is no result.json', {
    code: 'result_missing',
    paths: [result.path],
    reason: "The contract's actor is an ai, and its code comes without result.json.",
    next: `Write ${result.path} with the lists \`relied_on\`, \`inferences\` and \`obstructions\`.`,
  });
}
