import type { MaidEntry } from '../../../generated/policy.ts';
import type { Invocation } from './kind.ts';

export function script({ command = [] }: MaidEntry): Invocation {
  return { protocol: 'stdin', command };
}
