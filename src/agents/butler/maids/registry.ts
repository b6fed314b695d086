import type { MaidEntry } from '../../../generated/policy.ts';
import { acp } from './acp.ts';
import { gemini } from './gemini.ts';
import { goose } from './goose.ts';
import type { MaidKind } from './kind.ts';
import { script } from './script.ts';

/** One line a kind. The policy's schema gets its list from here. */
export const MAID_KINDS: Record<MaidEntry['kind'], MaidKind> = {
  script,
  acp,
  goose,
  gemini,
};
