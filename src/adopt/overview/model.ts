// What `warrant overview --format json` prints, and the other forms are drawn from.
import type { ReportedWaiver } from '../../generated/report-data.ts';

export type GateStanding = 'enforced' | 'unconfirmed' | 'advisory' | 'not_required' | 'policy_error' | 'not_set_up';

export interface RepositorySetup {
  repository: string;
  url: string;
  standing: GateStanding;
  /** Whether it has a policy file of its own. */
  policy: boolean;
  /** The farthest first. */
  parents: string[];
  policy_error: string | null;
  /** Why it is `unconfirmed`. */
  doubt: string | null;
  /** null where no policy could be read, or the gate is not set up. */
  enforcement: 'block' | 'advise' | null;
  /** Whether the default branch requires the result `warrant`. */
  required: boolean;
  /** The id of the only app whose result counts. */
  pinned_to: number | null;
  publisher: 'action' | 'app' | null;
  open: number;
  /** null where the gate is not set up, and pull requests are not read. */
  drafts: number | null;
  /** The token may not read some statuses or check runs. */
  results_hidden: boolean;
}

export interface PullReference {
  repository: string;
  number: number;
  title: string;
  url: string;
  author: string;
}

export type WaitsFor = 'brain' | 'author' | 'checks' | 'gate' | 'merge' | 'unknown';

export interface WaitingPull extends PullReference {
  waits_for: WaitsFor;
  /** The author, or those whose review is requested. */
  who: string[];
  gates: string[];
  since: string;
  /** The result's one line. */
  headline: string | null;
  /** Why the report's data could not be used. */
  no_data: string | null;
}

/** `not_clear`: it merged although the gate did not clear its head. `unknown`: neither its result nor its report says. */
export type MergeKind = 'emergency' | 'not_clear' | 'waived' | 'unknown' | 'clear';

export interface ReportedMerge extends PullReference {
  kind: MergeKind;
  merged_at: string;
  merged_by: string;
  /** null where it is not known. */
  clear: boolean | null;
  /** null where they are not known. */
  waivers: ReportedWaiver[] | null;
  /** Further waivers and emergencies, of which only the number is known. */
  omitted_waivers: number;
  no_data: string | null;
}

export interface UnreadRepository {
  repository: string;
  cause: string;
}

export interface Overview {
  schema_version: 1;
  owner: string;
  /** By GitHub's clock. */
  at: string;
  days: number;
  merged_since: string;
  /** False when a repository could not be read, or not in full. */
  complete: boolean;
  unread: UnreadRepository[];
  archived: string[];
  repositories: RepositorySetup[];
  /** The longest wait first. */
  waiting: WaitingPull[];
  /** The newest first. */
  merged: ReportedMerge[];
}
