import { isWaivable } from '../approvals/waivers.ts';
import { GATES } from '../gates/registry.ts';
import { type Finding, type Gate, type GateInput, notRequired, type Outcome, type TableGateId } from '../model/gate.ts';
import { type GateStatus, type Obstruction, PLANGATE_CODES, type ReasoningStep } from '../model/verdict.ts';
import { sameName } from '../text/words.ts';
import { applicability } from './applicability.ts';

export interface GateResult {
  step: ReasoningStep;
  findings: Finding[];
  clauses?: Outcome['clauses'];
}

function asNote(finding: Finding): Finding {
  return { ...finding, status: 'note' };
}

/** Lets a gate ask for another one, by its id or PlanGate's code, whatever the mode says of it. */
function demandFrom(asker: Gate, input: GateInput): GateInput['demand'] {
  return (name: string): ReturnType<NonNullable<GateInput['demand']>> => {
    const gate = GATES.find(({ id }) => [id, PLANGATE_CODES[id]].some((own) => own && sameName(own, name)));
    if (!gate || gate === asker) return null;
    const setting = input.rules.gates[gate.id as TableGateId];
    const isLoose = setting === false || setting === 'note' || setting === 'if_named';
    const gates = { ...input.rules.gates, ...(isLoose ? { [gate.id]: true } : {}) };
    const { step, findings } = runGate(gate, { ...input, rules: { ...input.rules, gates } });
    return { ...step, findings };
  };
}

function outcomeOf(gate: Gate, input: GateInput): Outcome {
  const applies = applicability(gate.id, input);
  if (applies.as === 'skip') return notRequired(applies.because);
  const always = gate.inAnyMode?.(input) ?? [];
  const outcome =
    applies.as === 'off' ? notRequired(applies.because) : gate.judge({ ...input, demand: demandFrom(gate, input) });
  const own = outcome.findings ?? [];
  const softened = applies.as === 'note' && own.some(({ status }) => status !== 'note');
  if (softened && always.length === 0)
    return {
      ...outcome,
      ...notRequired(`${outcome.because}; only a note in ${input.mode}`),
      findings: own.map(asNote),
    };
  const because =
    always.length > 0 && own.length === 0 ? (always[0] as Finding).reason.replace(/\.$/, '') : outcome.because;
  return { ...outcome, because, findings: [...always, ...(softened ? own.map(asNote) : own)] };
}

function statusOf({ findings = [], required }: Outcome): GateStatus {
  if (findings.some(({ status }) => status === 'fail')) return 'fail';
  if (findings.some(({ status }) => status === 'waiting')) return 'waiting';
  return required === false ? 'not_required' : 'pass';
}

function waivedBecause({ id }: Gate, { authority }: GateInput): string | null {
  if (!authority || !isWaivable(id)) return null;
  const waiver = authority.waivers.findLast(({ kind, target }) =>
    kind === 'emergency' ? id !== 'checks' : target === id,
  );
  if (waiver) return `waived by ${waiver.by}${waiver.kind === 'emergency' ? ' in an emergency' : ''}: ${waiver.reason}`;
  return authority.rescuedBy && `${authority.rescuedBy}, an admin, approved this change to the policy alone`;
}

export function runGate(gate: Gate, input: GateInput): GateResult {
  const outcome = outcomeOf(gate, input);
  const status = statusOf(outcome);
  const { findings = [], clauses } = outcome;
  const waived = status === 'fail' || status === 'waiting' ? waivedBecause(gate, input) : null;
  if (waived)
    return { step: { gate: gate.id, status: 'waived', because: waived }, findings: findings.map(asNote), clauses };
  return { step: { gate: gate.id, status, because: outcome.because }, findings, clauses };
}

export function obstructionOf(gate: Gate, finding: Finding): Obstruction {
  const { status, code, owner, paths = [], line, reason, next, command, link, field = gate.field } = finding;
  return {
    gate: gate.id,
    code,
    owner,
    status,
    paths,
    ...(line ? { line } : {}),
    reason,
    affected_contract_field: field,
    next_needed_decision: next,
    ...(command ? { command } : {}),
    ...(link ? { link } : {}),
  };
}
