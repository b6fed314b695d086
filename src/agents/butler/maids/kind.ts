import type { MaidEntry } from '../../../generated/policy.ts';

/** How to start a Maid and how to talk to it. */
export interface Invocation {
  /** `stdin`: the prompt goes in and the reply comes out. `acp`: the Agent Client Protocol. */
  protocol: 'stdin' | 'acp';
  command: string[];
  env?: Record<string, string>;
  /** An ACP agent that is to read files itself, rather than through the Butler. */
  readsItself?: boolean;
}

/** All that Warrant knows of a provider or a model is in a kind. */
export type MaidKind = (entry: MaidEntry) => Invocation;
