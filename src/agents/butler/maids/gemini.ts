import type { MaidEntry } from '../../../generated/policy.ts';
import type { Invocation } from './kind.ts';

export function gemini({ command = ['gemini'], model }: MaidEntry): Invocation {
  // The worktree is new in every run, so Gemini CLI cannot have been told to trust it before.
  const flags = ['--acp', '--skip-trust', '--approval-mode', 'default'];
  return {
    protocol: 'acp',
    command: [...command, ...flags, ...(model ? ['--model', model] : [])],
    // It takes a client's "not found" for a failure, and could then create no file.
    readsItself: true,
  };
}
