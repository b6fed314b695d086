import { readBack } from '../../../src/agents/documents/read-back.ts';
import type { Task } from '../../../src/core/model/task.ts';

export const FOLDER = 'docs/working/TASK-1';

export function planText({ mode = '', files = ['src/token.ts'], goal = 'Tokens expire after an hour.' } = {}) {
  const list = files.map((file) => `- \`${file}\``).join('\n');
  const criteria = '- AC-1: an expired token is refused\n- AC-2: a fresh token is accepted';
  return `# Plan\n\n${mode && `Mode: ${mode}\n\n`}## Goal\n\n${goal}\n\n## Acceptance Criteria\n\n${criteria}\n\n## Files\n\n${list}\n`;
}

export function taskOf(documents: Record<string, string> = { 'plan.md': planText() }) {
  return readBack({ path: FOLDER } as Task, documents);
}

export function contractData({ severity = 'low', fields = [] as string[] } = {}) {
  return {
    transition_contract: {
      actor: { type: 'ai', role: 'Executor' },
      transition: { current_state: 'Tokens never expire', desired_state: 'Tokens expire: after an hour' },
      contract: {
        allowed_operations: ['modify src/token.ts'],
        forbidden_operations: [],
        invariants: [],
        stop_conditions: [],
      },
      warrant_required: { calibration: { target: 'token expiry', severity } },
      uncertainty_handling: { may_infer: true },
      projection_required: { required_fields: fields },
      obstruction_handling: { required_fields: ['reason'] },
    },
  };
}
