import type { MaidEntry } from '../../../generated/policy.ts';
import type { Invocation } from './kind.ts';

export function goose({ command = ['goose'], provider, model }: MaidEntry): Invocation {
  return {
    protocol: 'acp',
    command: [...command, 'acp', '--with-builtin', 'developer'],
    env: {
      // By default Goose asks for no permission, which would leave the Butler nothing to answer.
      GOOSE_MODE: 'approve',
      ...(provider ? { GOOSE_PROVIDER: provider } : {}),
      ...(model ? { GOOSE_MODEL: model } : {}),
    },
  };
}
