import type { PolicyFile } from '../../generated/policy.ts';
import type { ModeTable } from './mode.ts';

export const POLICY_PATH = '.github/warrant.yml';

/** The policy file with every default filled in. */
export type Policy = Required<Omit<PolicyFile, 'version' | 'modes' | 'labels' | 'default_floors'>> & {
  labels: Required<NonNullable<PolicyFile['labels']>>;
  /** The mode table with the file's cells laid over it. */
  modes: ModeTable;
  /** The cells that the file itself sets. */
  overrides: NonNullable<PolicyFile['modes']>;
  /** The hash of each verification profile, since a gate cannot hash. */
  profileHashes: Record<string, string>;
  hash: string;
};
