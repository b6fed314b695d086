import { allNames, type ChangedFile, namesOf } from '../model/files.ts';
import { type Finding, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import type { Policy } from '../model/policy.ts';
import { changedPaths, type IdleEdit, type Snapshot } from '../model/snapshot.ts';
import type { Matcher } from '../text/glob.ts';
import { pathMatcher } from '../text/paths.ts';
import { asCode, count, listOf } from '../text/words.ts';

type Rule = Policy['paired'][number];

/** What happens to a file, seen from one side of a rule. */
type Fate = 'added' | 'edited' | 'gone' | 'moved' | 'untouched';

const FATE_WORDS: Partial<Record<Fate, string>> = {
  gone: 'is only removed, emptied or moved away',
  moved: 'is only renamed',
  untouched: 'changes only in white space or file mode',
};

function fateOf({ path, previousPath, status }: ChangedFile, edit: IdleEdit | undefined, isInside: Matcher): Fate {
  if (status === 'removed' || edit === 'emptied' || !isInside(path)) return 'gone';
  if (previousPath && !isInside(previousPath)) return 'added';
  if (edit === 'same_words') return previousPath ? 'moved' : 'untouched';
  return status === 'added' ? 'added' : 'edited';
}

function fatesIn({ files, idleEdits }: Snapshot, globs: string[]): Map<ChangedFile, Fate> {
  const isInside = pathMatcher(globs);
  const edits = new Map(idleEdits.map(({ path, edit }) => [path, edit]));
  const inside = files.filter((file) => namesOf(file).some(isInside));
  return new Map(inside.map((file) => [file, fateOf(file, edits.get(file.path), isInside)]));
}

/** A partner that gains no word answers only its like: a removal a removal, a move a move, and layout layout. */
function answers(partner: Fate, triggers: Set<Fate>): boolean {
  if (partner === 'added' || partner === 'edited') return true;
  if (partner === 'untouched') return [...triggers].every((fate) => fate === 'untouched');
  return triggers.has(partner) && !triggers.has('added');
}

function findingsOf(snapshot: Snapshot, { when, also }: Rule): Finding[] {
  const [triggers, partners] = [fatesIn(snapshot, when), fatesIn(snapshot, also)];
  const fates = new Set(triggers.values());
  if ([...partners.values()].some((fate) => answers(fate, fates))) return [];
  const paths = allNames([...triggers.keys()]).filter(pathMatcher(when));
  const wanted = listOf(
    also.map((glob) => `\`${glob}\``),
    5,
    'or',
  );
  const [idle] = partners;
  const reason = idle
    ? `${listOf(paths)} changed, and ${idle[0].previousPath ?? idle[0].path} ${FATE_WORDS[idle[1]]}.`
    : `${listOf(paths)} changed, and nothing in ${wanted} did.`;
  const next = `Make the matching change in ${wanted}, or ask a Brain to waive \`paired\`.`;
  return [{ status: 'fail', code: 'pair_missing', paths, reason, next }];
}

function judge({ snapshot }: GateInput): GateOutcome {
  const changed = changedPaths(snapshot);
  const triggered = snapshot.policy.paired.filter(({ when }) => changed.some(pathMatcher(when)));
  if (triggered.length === 0) return notRequired('no paired path changed');
  const findings = triggered.flatMap((rule) => findingsOf(snapshot, rule));
  return {
    because: `${triggered.length - findings.length} of ${count(triggered.length, 'pair')} changed together`,
    findings,
  };
}

export const paired: Gate = {
  id: 'paired',
  about: "Where the policy's `paired` ties some paths to others, such as an API and its docs, both change together.",
  field: 'contract.invariants',
  butler: ['after'],
  briefing: (policy: Policy): string | null =>
    policy.paired.map(({ when, also }) => `A change to ${asCode(when)} needs one to ${asCode(also)}.`).join(' ') ||
    null,
  judge,
};
