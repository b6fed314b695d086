// Whether a rule's `when` holds. docs/reference/rules.md has the meaning of each condition.
import { botLogin, withoutAt } from '../model/login.ts';
import { type AddedText, asList, type PolicyRule } from '../model/rule.ts';
import { folded, namesMatcher } from '../text/names.ts';
import { pathMatcher } from '../text/paths.ts';
import { listOf, shorten } from '../text/words.ts';

/** What is absent is not known. */
export interface RuleFacts {
  /** What shows an agent, as a clause; null if nothing does. */
  agent: string | null;
  paths: string[];
  author?: string;
  bases?: string[];
  /** By name, how each label that counts is there. */
  labels?: Map<string, string>;
  title?: { text: string; noun: string };
  adds?: AddedText[];
}

export interface RuleMatch {
  /** A clause for each condition that holds. */
  reasons: string[];
  /** The conditions that the facts leave open. The rule fires if there is none. */
  unknown: ConditionName[];
}

type ConditionName = keyof PolicyRule['when'];
/** Why it holds, false if it does not, and undefined if that is not known. */
type Condition = (when: PolicyRule['when'], facts: RuleFacts) => string | false | undefined;

function code(text: string): string {
  return `\`${shorten(text.replaceAll('`', "'"), 80)}\``;
}

function addsClause(found: AddedText[]): string | false {
  const text = found.find((each) => each.text !== null)?.text ?? null;
  const paths = listOf(found.filter((each) => each.text === text).map(({ path }) => path));
  return (
    found.length > 0 && (text ? `it adds ${code(text)} to ${paths}` : `what it adds to ${paths} is too much to read`)
  );
}

const CONDITIONS: Record<ConditionName, Condition> = {
  agent: (when, { agent }) => (when.agent ? (agent ?? false) : agent === null && 'it shows no sign of an agent'),
  paths: (when, { paths }) => {
    const touched = paths.filter(pathMatcher(asList(when.paths), 'ban'));
    return touched.length > 0 && `it changes ${listOf(touched)}`;
  },
  authors: (when, { author }) => {
    if (author === undefined) return undefined;
    const globs = asList(when.authors).flatMap((glob) => [withoutAt(glob), botLogin(withoutAt(glob))]);
    return namesMatcher(globs)(author) && `its author is ${author}`;
  },
  base: (when, { bases }) => {
    const base = bases?.find(namesMatcher(asList(when.base)));
    return bases && base !== undefined && `it goes into ${code(base)}`;
  },
  labels: (when, { labels }) => {
    const label = [...(labels?.keys() ?? [])].find(namesMatcher(asList(when.labels)));
    return labels && label !== undefined && `the label ${code(label)} ${labels.get(label)}`;
  },
  title: (when, { title }) => {
    const text = title && asList(when.title).find((each) => folded(title.text).includes(folded(each)));
    return title && text !== undefined && `${title.noun} has ${code(text)}`;
  },
  adds: (_when, { adds }) => adds && addsClause(adds),
};

export const CONDITION_NAMES = Object.keys(CONDITIONS) as ConditionName[];

/** null if some condition is known not to hold. */
export function matchRule({ when }: PolicyRule, facts: RuleFacts): RuleMatch | null {
  const match: RuleMatch = { reasons: [], unknown: [] };
  for (const name of CONDITION_NAMES.filter((each) => when[each] !== undefined)) {
    const answer = CONDITIONS[name](when, facts);
    if (answer === false) return null;
    if (answer === undefined) match.unknown.push(name);
    else match.reasons.push(answer);
  }
  return match;
}
