import { type ContextSource, looksLikePath, type MaidResult } from '../../model/contract.ts';
import { pathMatcher } from '../../text/paths.ts';
import { listOf, shorten, unique } from '../../text/words.ts';
import { AMEND, type ClauseResult, type ContractInput, forBrain, noted, unmet, wholeList } from './clause-result.ts';

type Reliance = MaidResult['reliedOn'][number];

interface SourceRef {
  plain: string;
  absolute: boolean;
}

interface SourceRule {
  source: ContextSource;
  place: SourceRef;
  covers(other: SourceRef): boolean;
}

const ABSOLUTE = /^(?:[/\\~]|[a-z]:[/\\]|file:)/i;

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

/** The reference, or else the paths and addresses in a remark such as "`docs/old.md` (the second table)". */
function mentionsIn(ref: string): string[] {
  const words = ref.split(/[\s`"'()<>,;]+/).map((word) => word.replace(/[.:]$/, ''));
  const paths = words.filter(looksLikePath);
  return words.length > 1 && paths.length > 0 ? paths : [ref];
}

function placeOf(ref: string): SourceRef {
  return { plain: plainRef(ref), absolute: ABSOLUTE.test(ref) };
}

function ruleOf(source: ContextSource): SourceRule {
  const place = placeOf(source.text);
  const [fromRoot, anywhere] = [pathMatcher([place.plain], 'ban'), pathMatcher([`**/${place.plain}`], 'ban')];
  // Where the repository starts in an absolute path is unknown.
  const covers = ({ plain, absolute }: SourceRef): boolean =>
    plain === place.plain || (absolute ? anywhere : fromRoot)(plain);
  return { source, place, covers };
}

/** An exclusion rules, then `consult_only`, unless a source that may be relied on is carved out of it. */
function rulerOf(rules: SourceRule[], ref: string): ContextSource | undefined {
  const place = placeOf(ref);
  const covering = rules.filter(({ covers }) => covers(place));
  const given = (reliance: ContextSource['reliance']): SourceRule[] =>
    covering.filter(({ source }) => source.reliance === reliance);
  const allowed = given('allowed');
  const isCarvedOut = (outer: SourceRule): boolean =>
    allowed.some((inner) => outer.covers(inner.place) && !inner.covers(outer.place));
  return (given('excluded')[0] ?? given('consult_only').find((rule) => !isCarvedOut(rule)) ?? allowed[0])?.source;
}

/** Each reliance under the sources that rule it; under `undefined` if the contract lists none. */
function bySource(sources: ContextSource[], reliedOn: Reliance[]): Map<ContextSource | undefined, Reliance[]> {
  const rules = sources.map(ruleOf);
  const groups = new Map<ContextSource | undefined, Reliance[]>();
  for (const reliance of reliedOn) {
    const rulers = unique([reliance.ref, ...mentionsIn(reliance.ref)]).flatMap((ref) => rulerOf(rules, ref) ?? []);
    for (const source of rulers.length > 0 ? unique(rulers) : [undefined]) {
      if (!groups.has(source)) groups.set(source, []);
      groups.get(source)?.push(reliance);
    }
  }
  return groups;
}

function refsOf(reliances: Reliance[]): string {
  return listOf(reliances.map(({ ref }) => shorten(ref, 160)));
}

export function judgeSources(
  it: ContractInput,
  result: MaidResult,
  onItsWord: (source: ContextSource, what: string) => ClauseResult,
): ClauseResult[] {
  const { sources, role } = it.contract;
  const groups = bySource(sources, result.reliedOn);
  const paths = [it.task.result.path];
  const judged = sources.map((source) => {
    const relied = groups.get(source);
    if (!relied && (/\s/.test(source.text) || !looksLikePath(source.text))) return forBrain(source);
    if (!relied || source.reliance === 'allowed')
      return onItsWord(source, `it ${relied ? 'relied' : 'did not rely'} on this`);
    const excluded = `excludes${source.reason ? ` (${shorten(source.reason, 160)})` : ''}`;
    return unmet(it, source, `the author relied on ${refsOf(relied)}`, {
      code: source.reliance === 'excluded' ? 'source_excluded' : 'source_consult_only',
      paths,
      line: relied[0]?.line,
      reason: `The author says that it relied on ${refsOf(relied)}, which \`${source.field}\` ${source.reliance === 'excluded' ? excluded : 'lets it consult only'}.`,
      next: `Redo the work without relying on that, or ${AMEND} with \`reliance: allowed\`.`,
    });
  });
  const unlisted = groups.get(undefined);
  const allowed = sources.filter(({ reliance }) => reliance !== 'excluded');
  if (!unlisted || allowed.length === 0) return judged;
  const note = noted(
    it,
    wholeList('contract.context_sources', allowed, role),
    `the author also relied on ${refsOf(unlisted)}`,
    {
      code: 'source_unlisted',
      paths,
      line: unlisted[0]?.line,
      reason: `The author says that it relied on ${refsOf(unlisted)}, which the contract does not list.`,
      next: 'Judge whether that is sound.',
    },
  );
  return [...judged, note];
}
