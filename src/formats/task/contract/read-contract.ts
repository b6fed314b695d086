import type { Clause, ContextSource, Contract, ContractBody } from '../../../core/model/contract.ts';
import { type Parsed, refused } from '../../../core/model/problem.ts';
import { validated } from '../../../core/text/data-file.ts';
import { parseYaml } from '../../../core/text/yaml.ts';
import { validate } from '../../../generated/contract.validate.js';
import { type ClauseReader, clauseReader } from './clause-reader.ts';
import { respelt } from './spellings.ts';

const MOST_PROBLEMS = 20;
const OBSTRUCTION_FIELDS = ['reason', 'affected_contract_field', 'next_needed_decision'];

type State = Exclude<ContractBody['transition']['desired_state'], string>;

function stateOf(read: ClauseReader, name: string, given: string | State): [Clause, Clause[], Clause[]] {
  const at = ['transition', name];
  const state: State = typeof given === 'string' ? { summary: given } : given;
  return [
    read.clause(at, state.summary ?? ''),
    read.list([...at, 'references'], state.references, 'ref'),
    read.list([...at, 'acceptance_conditions'], state.acceptance_conditions, 'condition'),
  ];
}

function sourcesOf(read: ClauseReader, { context_sources: sources }: ContractBody['contract']): ContextSource[] {
  const at = ['contract', 'context_sources'];
  return [
    ...read.list([...at, 'allowed'], sources?.allowed, 'ref', ({ reliance = 'consult_only' }) => ({
      reliance,
      reason: null,
    })),
    ...read.list([...at, 'excluded'], sources?.excluded, 'ref', ({ reason = null }) => ({
      reliance: 'excluded' as const,
      reason,
    })),
  ];
}

function contractOf(read: ClauseReader, body: ContractBody): Contract {
  const { actor, transition, contract, warrant_required: warrant } = body;
  const { uncertainty_handling: uncertainty, projection_required: projection } = body;
  const [currentState, currentReferences] = stateOf(read, 'current_state', transition.current_state);
  const [desiredState, references, acceptanceConditions] = stateOf(read, 'desired_state', transition.desired_state);
  const calibration = ['warrant_required', 'calibration'];
  const fieldsAt = ['obstruction_handling', 'required_fields'];
  const given = body.obstruction_handling.required_fields;
  const fields = read.list(fieldsAt, given ?? OBSTRUCTION_FIELDS, 'field').map(({ text }) => text);
  return {
    id: body.id === undefined ? null : String(body.id),
    actorType: read.setting(['actor', 'type'], actor.type ?? 'ai'),
    role: read.setting(['actor', 'role'], actor.role ?? null),
    currentState,
    desiredState,
    references: [...currentReferences, ...references],
    acceptanceConditions,
    allowed: read.operations(['contract', 'allowed_operations'], contract.allowed_operations, 'allow'),
    forbidden: read.operations(['contract', 'forbidden_operations'], contract.forbidden_operations, 'ban'),
    invariants: read.list(['contract', 'invariants'], contract.invariants, 'invariant', ({ unchanged, step }, at) => ({
      paths: read.globs([...at, 'unchanged'], unchanged),
      step: step ?? null,
    })),
    sources: sourcesOf(read, contract),
    stopConditions: read.conditions(['contract', 'stop_conditions'], contract.stop_conditions),
    target: read.setting([...calibration, 'target'], warrant.calibration?.target ?? null),
    severity: read.setting([...calibration, 'severity'], warrant.calibration?.severity ?? null),
    pace: read.setting([...calibration, 'pace'], warrant.calibration?.pace ?? 'normal'),
    precedents: read.list(['warrant_required', 'precedent_citations'], warrant.precedent_citations, 'precedent'),
    evidence: read.list(['warrant_required', 'evidence_required'], warrant.evidence_required, 'evidence'),
    authorities: read.list(['warrant_required', 'authority_required'], warrant.authority_required, 'authority'),
    rollback: read.setting(['warrant_required', 'rollback_or_recovery'], warrant.rollback_or_recovery ?? null),
    mayInfer: read.setting(['uncertainty_handling', 'may_infer'], uncertainty.may_infer ?? false),
    mayCommitInference: read.setting(
      ['uncertainty_handling', 'may_commit_inference'],
      uncertainty.may_commit_inference ?? false,
    ),
    ifAffectsTransition: read.setting(['uncertainty_handling', 'if_affects_transition'], 'stop_as_obstruction'),
    otherwise: read.setting(
      ['uncertainty_handling', 'otherwise'],
      uncertainty.otherwise ?? 'return_as_completion_candidate',
    ),
    outputFormat: read.setting(['projection_required', 'output_format'], projection.output_format ?? null),
    requiredFields: read.list(['projection_required', 'required_fields'], projection.required_fields, 'field'),
    canonicalWriteAllowed: read.setting(
      ['projection_required', 'canonical_write_allowed'],
      projection.canonical_write_allowed ?? false,
    ),
    invalidationConditions: read.conditions(
      ['projection_required', 'invalidation_conditions'],
      projection.invalidation_conditions,
    ),
    obstructionFields: { ...read.clause(fieldsAt, fields.join(', ')), value: fields },
  };
}

export function parseContract(path: string, text: string): Parsed<Contract> {
  const yaml = parseYaml(path, text);
  if (!yaml.ok) return yaml;
  const { data, lineOf } = yaml.value;
  if (data === null) {
    const fix = 'Write the contract. Without the file, `warrant new <task> --contract` gives a start.';
    return refused({ path, line: 1, cause: 'The contract is empty.', fix });
  }
  const file = validated(path, { ok: true, value: { data: respelt(data), lineOf } }, validate);
  if (!file.ok) return file;
  const read = clauseReader(path, lineOf);
  const contract = contractOf(read, file.value.data.transition_contract);
  const problems = read
    .problems()
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .slice(0, MOST_PROBLEMS);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value: contract };
}
