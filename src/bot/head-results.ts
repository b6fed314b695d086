// What a pull request's head is to show, and under which names.
import { resultNameOn } from '../core/model/pull.ts';
import { unique } from '../core/text/words.ts';
import type { PullState } from '../sources/github/pull-state.ts';
import { shownResults } from '../sources/github/shown-results.ts';
import { trunkOf } from '../sources/github/tips.ts';
import { type Whereabouts, whereaboutsOf } from './blind.ts';
import { type Bot, failureResult, hasResult, type OpenEvaluation, resultOf, worstResult } from './evaluation.ts';
import type { Destination, Result } from './publishers.ts';
import { type Look, resultWithStack } from './stack.ts';
import type { PullTarget } from './targets.ts';

export interface Publication {
  destination: Destination;
  result: Result;
}

export interface HeadResults {
  /** For the pull request itself, whatever others share its head. */
  own: Result;
  /** Its own name comes first. Empty if not even the head is known. */
  publications: Publication[];
  /** Only where the pull request could not be read. */
  dependants?: Whereabouts['dependants'];
}

/** Only an error has no name. It replaces whatever the pull request has earned. */
function namesOf({ gates }: Bot, { naming }: OpenEvaluation, state: PullState): string[] {
  if (naming) return [naming.name];
  const earned = shownResults(state.contexts, gates).filter(({ link }) => link === state.url);
  return earned.length > 0 ? earned.map(({ name }) => name) : [resultNameOn(trunkOf(state), gates)];
}

/** Open pull requests with one head and one name share a result, which is the worst of theirs. */
export async function headResults(
  bot: Bot,
  target: PullTarget,
  evaluation: OpenEvaluation,
  { look, errors }: { look: Look; errors: unknown[] },
): Promise<HeadResults> {
  const { state } = evaluation;
  const withStack = (of: OpenEvaluation): Promise<Result> =>
    resultWithStack(bot, of, look).catch((error: unknown) => {
      errors.push(error);
      return failureResult(error);
    });
  if (!state) {
    const own = resultOf(evaluation);
    const { destinations, dependants } = await whereaboutsOf(bot, target);
    return { own, publications: destinations.map((destination) => ({ destination, result: own })), dependants };
  }
  const [own, ownNames] = [await withStack(evaluation), namesOf(bot, evaluation, state)];
  const riders = [{ number: state.number, link: state.url, names: ownNames, result: own }];
  for (const number of state.siblings) {
    const sibling = await look(number);
    if (!hasResult(sibling)) continue;
    const names = sibling.state ? namesOf(bot, sibling, sibling.state) : ownNames;
    riders.push({ number, link: sibling.state?.url ?? state.url, names, result: await withStack(sibling) });
  }
  const shown = { contexts: state.contexts, viewer: state.viewer };
  const publications = unique(riders.flatMap(({ names }) => names)).map((name) => {
    // Sorted, so that each of them writes the same link, and none undoes another's.
    const sharing = riders.filter(({ names }) => names.includes(name)).sort((a, b) => a.number - b.number);
    return {
      destination: { name, sha: state.headRefOid, link: sharing[0]?.link, shown },
      result: worstResult(new Map(sharing.map(({ number, result }) => [number, result]))) ?? own,
    };
  });
  return { own, publications };
}
