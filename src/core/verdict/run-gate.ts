import { ownFilesName } from '../approvals/people.ts';
import { GATES } from '../gates/registry.ts';
import { type Finding, type Gate, type GateInput, type GateOutcome, notRequired, settingOf } from '../model/gate.ts';
import type { GateStatus, Obstruction, ReasoningStep } from '../model/verdict.ts';
import { applicability } from './applicability.ts';
import { ownInput, planOnlyInputs } from './task-inputs.ts';

export interface GateResult {
  step: ReasoningStep;
  findings: Finding[];
  clauses?: GateOutcome['clauses'];
}

function asNote(finding: Finding): Finding {
  return { ...finding, status: 'note' };
}

function withOtherGates(gate: Gate, input: GateInput): GateInput {
  const demand: GateInput['demand'] = (other) => {
    const isLoose = [false, 'note', 'if_named', 'if_listed', 'if_present'].includes(settingOf(other, input.rules));
    const gates = { ...input.rules.gates, ...(isLoose ? { [other.id]: true } : {}) };
    const { step, findings } = runGate(other, { ...input, rules: { ...input.rules, gates } });
    return { ...step, obstructions: findings.map((finding) => obstructionOf(other, finding)) };
  };
  return { ...input, others: GATES.filter((other) => other !== gate), demand };
}

function blocks({ status }: Finding): boolean {
  return status !== 'note';
}

function becauseOf({ reason }: Finding): string {
  return reason.replace(/\.$/, '');
}

function outcomeOf(gate: Gate, input: GateInput): GateOutcome {
  const applies = applicability(gate, input);
  if (applies.as === 'skip') return notRequired(applies.because);
  const always = gate.inAnyMode?.(input) ?? [];
  const outcome = applies.as === 'off' ? notRequired(applies.because) : gate.judge(input);
  const own = outcome.findings ?? [];
  const softened = applies.as === 'note' && own.some(blocks);
  const findings = [...always, ...(softened ? own.map(asNote) : own)];
  const fault = always.find(blocks);
  if (softened && !fault)
    return { ...outcome, ...notRequired(`${outcome.because}; only a note in ${input.mode}`), findings };
  return { ...outcome, because: fault && own.length === 0 ? becauseOf(fault) : outcome.because, findings };
}

function outcomeForAllTasks(gate: Gate, input: GateInput): GateOutcome {
  const outcomeFor = (each: GateInput): GateOutcome => outcomeOf(gate, withOtherGates(gate, each));
  const own = outcomeFor(ownInput(input));
  const all = [own, ...(gate.needsTask ? planOnlyInputs(input).map(outcomeFor) : [])];
  const telling =
    all.find(({ findings }) => findings?.some(blocks)) ?? all.find(({ required }) => required !== false) ?? own;
  return { ...telling, clauses: own.clauses, findings: all.flatMap(({ findings }) => findings ?? []) };
}

function statusOf({ findings = [], required }: GateOutcome): GateStatus {
  if (findings.some(({ status }) => status === 'fail')) return 'fail';
  if (findings.some(({ status }) => status === 'waiting')) return 'waiting';
  return required === false ? 'not_required' : 'pass';
}

function waivedBecause({ id, waivable }: Gate, { authority, snapshot }: GateInput): string | null {
  if (!authority || waivable === 'never') return null;
  const waiver = authority.waivers.findLast(({ kind, target }) =>
    kind === 'emergency' ? waivable !== 'by_name' : target === id,
  );
  if (waiver) return `waived by ${waiver.by}${waiver.kind === 'emergency' ? ' in an emergency' : ''}: ${waiver.reason}`;
  return (
    authority.rescuedBy && `${authority.rescuedBy}, an admin, approved this change to ${ownFilesName(snapshot)} alone`
  );
}

export function runGate(gate: Gate, input: GateInput): GateResult {
  const outcome = outcomeForAllTasks(gate, input);
  const status = statusOf(outcome);
  const { findings = [], clauses } = outcome;
  const waived = status === 'fail' || status === 'waiting' ? waivedBecause(gate, input) : null;
  if (waived)
    return { step: { gate: gate.id, status: 'waived', because: waived }, findings: findings.map(asNote), clauses };
  return { step: { gate: gate.id, status, because: outcome.because }, findings, clauses };
}

export function obstructionOf(gate: Gate, finding: Finding): Obstruction {
  const { status, code, paths = [], line, reason, next, command, link, snippet, field = gate.field } = finding;
  return {
    gate: gate.id,
    code,
    owner: finding.owner ?? (gate.owner === 'brain' ? 'brain' : 'maid'),
    status,
    paths,
    ...(line ? { line } : {}),
    reason,
    affected_contract_field: field,
    next_needed_decision: next,
    ...(command ? { command } : {}),
    ...(link ? { link } : {}),
    ...(snippet ? { snippet } : {}),
  };
}
