import type { Mode } from './mode.ts';
import type { LabelEvent, PersonEvent } from './pull.ts';
import type { WaiverSummary } from './verdict.ts';

/** Why an act does not count. */
export interface Refusal {
  code:
    | 'not_a_brain'
    | 'contributor'
    | 'cannot_verify'
    | 'unsigned'
    | 'edited'
    | 'withdrawn'
    | 'voided'
    | 'too_soon'
    | 'head_unknown'
    | 'stale';
  /** A clause that follows "does not count:". */
  why: string;
  /** It would count with `self_approval`. */
  ownWork?: true;
  /** For a stale act: the head that it covered, and the files and the plan's text that differ now. */
  since?: { head: string; paths: string[]; plan?: string[] };
}

/** Somebody's attempt to approve. */
export interface Act {
  kind: 'merge' | 'plan';
  via: 'label' | 'command' | 'review';
  event: PersonEvent;
  /** The head that it covered, where that is known. */
  head: string | null;
  signed: boolean;
  /** null when it counts for the current change (a merge act) or for every current plan (a plan act). */
  refusal: Refusal | null;
  /** The paths of the tasks whose current plan it approves. */
  backs: string[];
  /** The pull request held no code then. */
  beforeCode: boolean;
}

/** A code owner's attempt to approve. Its refusal is null while it covers the files that they own. */
export type OwnerAct = Pick<Act, 'via' | 'event' | 'head' | 'signed' | 'refusal'>;

/** The plan label on an issue of the plan. */
export interface IssueApproval {
  issue: string;
  event: LabelEvent;
  refusal: Refusal | null;
  beforeCode: boolean;
}

export interface ModeRuling {
  mode: Mode;
  /** Why it differs from the computed mode. */
  reason: string | null;
  /** How many different Brains must approve. */
  approvals: number;
}

/** What the people on a pull request have decided, as far as it counts. */
export interface Authority {
  acts: Act[];
  ownerActs: OwnerAct[];
  issueApprovals: IssueApproval[];
  /** The logins whose merge approval covers the current change. */
  approvers: string[];
  /** Brains whose "changes requested" stands. It is answered once the change or its plan differs from what they saw. */
  objectors: { login: string; answered: boolean }[];
  /** People who tried to block, and whose standing cannot be read. */
  unverified: { login: string; why: string }[];
  hold: { by: string; reason: string } | null;
  ruling: ModeRuling;
  waivers: WaiverSummary[];
  /** The admin whose approval clears a change to Warrant's own files alone. */
  rescuedBy: string | null;
  /** Waivers, overrides and other commands that do not count. */
  refused: Map<PersonEvent, Refusal>;
  /** Labels that must get a new event, so that deleting a comment cannot undo it. */
  unmirrored: string[];
}
