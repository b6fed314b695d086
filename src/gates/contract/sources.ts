import type { ContextSource, MaidResult } from '../../model/contract.ts';
import { listOf, shorten } from '../../text/words.ts';
import { AMEND, type Case, type Judged, noted, unmet, wholeList } from './judged.ts';
import { pathMatcher } from './operations.ts';

type Reliance = MaidResult['reliedOn'][number];

/** Without a line, an anchor or a detour, so that another spelling of a source is the same source. */
function plainRef(ref: string): string {
  const names: string[] = [];
  const bare = ref.replace(/#.*|:\d{1,9}(?:[-:]\d{1,9})?$/s, '') || ref;
  for (const name of bare.toLowerCase().split(/[/\\]/)) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

/** Each reliance under the source that rules it: an exclusion, else the longest reference. */
function bySource(sources: ContextSource[], reliedOn: Reliance[]): Map<ContextSource | undefined, Reliance[]> {
  const rules = sources
    .toSorted(
      (a, b) => Number(b.reliance === 'excluded') - Number(a.reliance === 'excluded') || b.text.length - a.text.length,
    )
    .map((source) => ({ source, plain: plainRef(source.text), matches: pathMatcher([plainRef(source.text)], 'ban') }));
  const groups = new Map<ContextSource | undefined, Reliance[]>();
  for (const reliance of reliedOn) {
    const ref = plainRef(reliance.ref);
    const source = rules.find(({ plain, matches }) => plain === ref || matches(ref))?.source;
    groups.set(source, [...(groups.get(source) ?? []), reliance]);
  }
  return groups;
}

function refsOf(reliances: Reliance[]): string {
  return listOf(reliances.map(({ ref }) => shorten(ref, 160)));
}

export function judgeSources(
  it: Case,
  result: MaidResult,
  onItsWord: (source: ContextSource, what: string) => Judged,
): Judged[] {
  const { sources, role } = it.contract;
  const groups = bySource(sources, result.reliedOn);
  const paths = [it.task.result.path];
  const judged = sources.map((source) => {
    const relied = groups.get(source);
    if (!relied || source.reliance === 'allowed')
      return onItsWord(source, `it ${relied ? 'relied' : 'did not rely'} on this`);
    const excluded = `excludes${source.reason ? ` (${shorten(source.reason, 160)})` : ''}`;
    return unmet(it, source, `the Maid relied on ${refsOf(relied)}`, {
      code: source.reliance === 'excluded' ? 'source_excluded' : 'source_consult_only',
      paths,
      line: relied[0]?.line,
      reason: `The Maid says that it relied on ${refsOf(relied)}, which \`${source.field}\` ${source.reliance === 'excluded' ? excluded : 'lets it consult only'}.`,
      next: `Redo the work without relying on that, or ${AMEND} with \`reliance: allowed\`.`,
    });
  });
  const unlisted = groups.get(undefined);
  const allowed = sources.filter(({ reliance }) => reliance !== 'excluded');
  if (!unlisted || allowed.length === 0) return judged;
  const note = noted(
    it,
    wholeList('contract.context_sources', allowed, role),
    `the Maid also relied on ${refsOf(unlisted)}`,
    {
      code: 'source_unlisted',
      paths,
      line: unlisted[0]?.line,
      reason: `The Maid says that it relied on ${refsOf(unlisted)}, which the contract does not list.`,
      next: 'Judge whether that is sound.',
    },
  );
  return [...judged, note];
}
