import type { MaidEntry } from '../../../generated/policy.ts';
import type { Invocation } from './kind.ts';

export function acp({ command = [] }: MaidEntry): Invocation {
  return { protocol: 'acp', command };
}
