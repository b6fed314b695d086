import schema from '../../../../schemas/contract.schema.json' with { type: 'json' };
import { SEVERITY_FLOORS } from '../../../core/model/contract.ts';
import type { Mode } from '../../../core/model/mode.ts';
import { CONTRACT } from '../file-names.ts';

/** Where a repository that has the package installed keeps the schema. */
export const INSTALLED_SCHEMA = 'node_modules/warrant-gate/schemas/contract.schema.json';

const COPIED_SCHEMA = 'schemas/contract.schema.json';

const TEMPLATE = `# Fill in each blank in braces. Prose is valid anywhere, and is left for the Brain to judge.
transition_contract:
  actor:
    type: ai # or human, tool, organization
    role: Executor # the only role that may change code
  transition:
    current_state:
      summary: "{how things are now}"
    desired_state:
      summary: "{how they are when the work is done}"
  contract:
    allowed_operations: # create, modify, delete, rename or change, then paths or globs
      - "{an operation, such as modify src/token.ts}"
    forbidden_operations: [] # such as delete test/**
    invariants: [] # such as { invariant: The API stays, unchanged: [src/index.ts] }
    stop_conditions: [] # such as { condition: The schema must change, paths: ["db/**"] }
  warrant_required:
    calibration:
      target: "{what the change acts on}"
      severity: SEVERITY # low, medium, high or incident; it sets the lowest mode
      pace: normal # or immediate, delayed, hold
    evidence_required: [] # verification steps, checks, gates or files in this folder
    authority_required: [] # Brains who must approve, such as "@acme/security"
    rollback_or_recovery: "{the way back}"
  uncertainty_handling:
    may_infer: true
    may_commit_inference: false
  projection_required:
    required_fields: [] # sections of the handoff, or keys of result.json
    canonical_write_allowed: false
  obstruction_handling:
    required_fields: [reason, affected_contract_field, next_needed_decision]
`;

/** A contract to fill in, by its path inside the task folder. Editors get the installed schema, or else a copy. */
export function contractScaffold(folder: string, mode: Mode, installed: boolean): Record<string, string> {
  const severities = Object.entries(SEVERITY_FLOORS);
  const severity = severities.find(([, floor]) => floor === mode)?.[0] ?? 'low';
  const location = installed ? `${'../'.repeat(folder.split('/').length)}${INSTALLED_SCHEMA}` : `./${COPIED_SCHEMA}`;
  return {
    [CONTRACT]: `# yaml-language-server: $schema=${location}\n${TEMPLATE.replace('SEVERITY', severity)}`,
    ...(installed ? {} : { [COPIED_SCHEMA]: `${JSON.stringify(schema)}\n` }),
  };
}
