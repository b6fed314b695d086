import { isRevokedLabel, modeOfLabel } from '../core/approvals/mirror-labels.ts';
import { changesOnlyPolicy } from '../core/approvals/people.ts';
import type { Act, Authority } from '../core/model/authority.ts';
import { type LabelEvent, toSeconds } from '../core/model/pull.ts';
import type { PullSnapshot } from '../core/model/snapshot.ts';
import { sameName } from '../core/text/words.ts';
import type { GitHub } from '../sources/github/client.ts';
import { onRefusal } from '../sources/github/errors.ts';

export type LabelChange = Pick<LabelEvent, 'kind' | 'label'>;

/** true if the label belongs on the pull request, false if not, and null while that cannot be told. */
function isLabelDue(acts: Act[]): boolean | null {
  if (acts.some((act) => !act.refusal)) return true;
  const inDoubt = ({ refusal, kind, backs }: Act): boolean =>
    refusal?.code === 'cannot_verify' || refusal?.code === 'head_unknown' || (kind === 'plan' && backs.length > 0);
  return acts.some(inDoubt) ? null : false;
}

/** The changes, in order, that make the labels say what the acts say. */
export function labelChanges(
  snapshot: PullSnapshot,
  { acts, hold, unmirrored, ruling, waivers }: Authority,
): LabelChange[] {
  const { pull, policy, policyFacts } = snapshot;
  const present = (label: string): string | undefined => pull.labels.find((name) => sameName(name, label));
  const add = (label: string): LabelChange[] => [{ kind: 'labeled', label }];
  const remove = (label: string): LabelChange[] =>
    present(label) ? [{ kind: 'unlabeled', label: present(label) as string }] : [];
  const align = (label: string, wanted: boolean | null): LabelChange[] => {
    if (wanted === false) return remove(label);
    return wanted && !present(label) ? add(label) : [];
  };
  const mirror = (label: string): LabelChange[] => [
    ...remove(label),
    ...add(label),
    ...(isRevokedLabel(label) ? [{ kind: 'unlabeled' as const, label }] : []),
  ];
  // Under a broken policy the defaults stand in. They may be wrong about who the Brains are, so only blocks are kept.
  if (policyFacts.baseProblems.length > 0 && !changesOnlyPolicy(snapshot)) return unmirrored.flatMap(mirror);
  const isLeftOver = (label: string): boolean =>
    !unmirrored.some((name) => sameName(name, label)) &&
    (isRevokedLabel(label) || (modeOfLabel(label) ?? ruling.mode) !== ruling.mode);
  // Whoever does the follow-up takes the emergency label off, so it is put on only once.
  const flagged = pull.events.some(
    (event) => event.kind === 'labeled' && sameName(event.label, policy.labels.emergency),
  );
  return [
    ...unmirrored.flatMap(mirror),
    ...align(policy.labels.approved, isLabelDue(acts.filter((act) => act.kind === 'merge'))),
    ...align(policy.labels.plan_approved, isLabelDue(acts.filter((act) => act.kind === 'plan'))),
    ...align(policy.labels.hold, hold ? null : false),
    ...align(policy.labels.emergency, (waivers.some(({ kind }) => kind === 'emergency') && !flagged) || null),
    ...pull.labels.filter(isLeftOver).flatMap(remove),
  ];
}

export async function changeLabel(github: GitHub, number: number, { kind, label }: LabelChange): Promise<void> {
  const path = `~/issues/${number}/labels`;
  if (kind === 'labeled') await github.send('POST', path, { labels: [label] });
  else await github.send('DELETE', `${path}/${encodeURIComponent(label)}`).catch(onRefusal([404], null));
}

/** The facts after the bot's own change, which starts no event and so is judged in the same run. */
export function withLabelChange(snapshot: PullSnapshot, change: LabelChange): PullSnapshot {
  const { pull } = snapshot;
  const others = pull.labels.filter((name) => !sameName(name, change.label));
  const event: LabelEvent = {
    ...change,
    actor: { login: pull.publisher ?? '', bot: true },
    at: toSeconds(snapshot.now),
    viaApp: false,
  };
  const labels = change.kind === 'labeled' ? [...others, change.label] : others;
  return { ...snapshot, pull: { ...pull, labels, events: [...pull.events, event] } };
}
