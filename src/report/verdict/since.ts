import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import type { ChangeSinceApproval } from '../../generated/verdict.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, link, own, sentence } from '../spans.ts';
import { commit, when } from './acts.ts';
import { isStaleApproval } from './asks.ts';
import { pathLines } from './marks.ts';
import { bullets, lead, overflow, type View } from './sections.ts';

const SHOWN_FILES = 8;

/** Where nothing is known to have changed, the obstruction's own reason has to say why the approval is stale. */
function changesOf({ changed_since: changes = [] }: Verdict): ChangeSinceApproval[] {
  return changes.filter(({ paths, plan }) => paths.length + plan.length > 0);
}

/** Whether this section says all that the finding would. */
export function isToldBySince(finding: Obstruction, verdict: Verdict): boolean {
  const isTheirs = ({ by }: ChangeSinceApproval): boolean => finding.reason.includes(` by ${by} `);
  return finding.status === 'waiting' && isStaleApproval(finding) && changesOf(verdict).some(isTheirs);
}

/** For the Brain's move, so that nobody reads the whole change again. */
export function sincePointer(verdict: Verdict): Line {
  return changesOf(verdict).length > 0
    ? [own('Start with what changed since the last approval, below.', 'strong')]
    : [];
}

function changeBlocks(change: ChangeSinceApproval, view: View): ReportBlock[] {
  const { by, at, head, paths, plan } = change;
  const title: Line = [
    own(' by '),
    fact('id', by, 'code'),
    ...when(at),
    ...(head ? [own(', at '), ...commit(head)] : []),
  ];
  const edits = plan.map((clause) => [own('The plan: '), ...sentence(clause)]);
  const compare = link(
    `See the difference${change.link_shows_base ? ", mixed with the base's changes" : ''}`,
    change.link,
  );
  const rest = paths.slice(SHOWN_FILES);
  return [
    lead('Changed since the approval', [...title, ...(compare.length > 0 ? [own('. '), ...compare] : [])]),
    ...bullets([...edits, ...pathLines(paths.slice(0, SHOWN_FILES))]),
    ...(rest.length > 0 ? [overflow(counted(rest.length, 'more file'), bullets(pathLines(rest)), view)] : []),
  ];
}

/** What a Brain has to read again. */
export function sinceBlocks(verdict: Verdict, view: View): ReportBlock[] {
  return changesOf(verdict).flatMap((change) => changeBlocks(change, view));
}
