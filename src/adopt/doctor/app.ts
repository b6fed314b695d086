// Which App publishes `warrant`, and whether the branch's rule names that one.
import { WarrantError } from '../../core/model/problem.ts';
import { RESULT_NAMES } from '../../core/model/pull.ts';
import { listOf } from '../../core/text/words.ts';
import type { Protection } from '../../sources/github/protection.ts';
import { ACTIONS_APP_ID } from '../setup/settings.ts';
import { ACTIONS, type SeenResult } from './checks.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

const SET_SOURCE = "Run `warrant init --app ID --enforce`, or set its source to the App in the branch's rules.";

/** The apps that published `warrant`, by id. A check run of that name that is not a job's can only be an App's. */
export function appsIn(seen: SeenResult[] | null): Map<number, string> {
  const own = (seen ?? []).filter(({ name, app }) => name === RESULT_NAMES.all && app !== ACTIONS);
  return new Map(own.flatMap(({ app, appId }) => (app && appId ? [[appId, app] as const] : [])));
}

function named(apps: Map<number, string>): string {
  return listOf([...apps].map(([id, slug]) => `${slug} (${id})`));
}

/** The source that each rule asks `warrant` of; null for any. */
export function sourcesOf({ required }: Protection): (number | null)[] {
  return required.filter(({ context }) => context === RESULT_NAMES.all).map(({ appId }) => appId);
}

/** The id to pin the rule to: the given one, or else that of the one App on the latest pull requests. */
export function chooseApp(given: number | true, seen: SeenResult[] | null): { id: number; warnings: string[] } {
  const apps = appsIn(seen);
  const [first] = apps.keys();
  if (given === true && first !== undefined && apps.size === 1) return { id: first, warnings: [] };
  const shown = `The latest pull requests have \`warrant\` from ${named(apps) || 'no App'}`;
  const fix = 'Give the number that its settings page shows as "App ID", as in --app 12345.';
  if (given === true) throw new WarrantError({ cause: `${shown}, so the App's id is not known.`, fix });
  const doubt = `${shown}. Unless the App ${given} is installed here and runs, every pull request will wait for it.`;
  return { id: given, warnings: apps.has(given) ? [] : [doubt] };
}

export function appFindings(rules: Protection, seen: SeenResult[] | null): DoctorFinding[] {
  const [sources, apps] = [sourcesOf(rules), appsIn(seen)];
  const wrong = sources.filter((id) => id === ACTIONS_APP_ID || (id !== null && apps.size > 0 && !apps.has(id)));
  const findings = wrong.map((id) => {
    const source = id === ACTIONS_APP_ID ? 'GitHub Actions' : `the app ${id}`;
    const cause = `\`warrant\` counts only from ${source}, but ${named(apps) || 'the App'} publishes it.`;
    return problem('wrong_source', { cause, fix: SET_SOURCE });
  });
  if (sources.length > 0 && sources.every((id) => id === null)) {
    const cause = '`warrant` counts from any source, so anybody with write access can imitate it.';
    findings.push(note('any_source', { cause, fix: SET_SOURCE }));
  }
  if (seen && apps.size === 0) {
    const cause = 'No App has published `warrant` on the latest pull requests.';
    const fix = 'Check that it runs and is installed here. With WARRANT_WITHOUT_POLICY=skip, it waits for a policy.';
    findings.push(note('app_silent', { cause, fix }));
  }
  return findings;
}
