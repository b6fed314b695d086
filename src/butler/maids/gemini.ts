import type { MaidEntry } from '../../generated/policy.ts';
import type { Invocation } from './kind.ts';

/** The worktree is new in every run, so Gemini CLI cannot have been told to trust it before. */
export function gemini({ command = ['gemini'], model }: MaidEntry): Invocation {
  const flags = ['--acp', '--skip-trust', '--approval-mode', 'default'];
  return { protocol: 'acp', command: [...command, ...flags, ...(model ? ['--model', model] : [])] };
}
