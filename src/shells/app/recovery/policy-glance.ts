// What a sweep learns of the policies in force, whose parents change without a trace on any pull request.
import type { GitHub } from '../../../sources/github/client.ts';
import type { ObjectCache } from '../../../sources/github/objects.ts';
import type { TipNode } from '../../../sources/github/pull-query.ts';
import { outsideBasis } from '../../../sources/github/shown-results.ts';
import { policyOf } from '../../../sources/github/tips.ts';
import { treated, treatmentOf, type WithoutPolicy } from '../../../sources/github/without-policy.ts';

export type PolicyGlance = { kind: 'read'; outside?: string } | { kind: 'skipped' } | { kind: 'unknown' };

export interface PolicyLookup {
  cache: ObjectCache;
  withoutPolicy?: WithoutPolicy;
}

const UNKNOWN = { kind: 'unknown' } as const;

/** Reads each policy file once. It never throws: an evaluation meets the failure again, and reports it. */
export function policyGlancer(
  github: GitHub,
  main: { name: string; target: TipNode } | null,
  { cache, withoutPolicy }: PolicyLookup,
): (base?: TipNode) => Promise<PolicyGlance> {
  if (!main) return async () => UNKNOWN;
  const onDefault = { branch: main.name, tip: main.target, defaultBranch: main.name };
  const glances = new Map<string | undefined, Promise<PolicyGlance>>();

  async function read(tip: TipNode): Promise<PolicyGlance> {
    const treatment = tip.policy === null ? await treatmentOf(github, onDefault, withoutPolicy) : 'block';
    if (treatment === 'skip') return { kind: 'skipped' };
    return { kind: 'read', outside: outsideBasis(treated(await policyOf(github, tip, cache), treatment)) };
  }

  function glanceAt(tip: TipNode): Promise<PolicyGlance> {
    const glance = glances.get(tip.policy?.oid) ?? read(tip).catch(() => UNKNOWN);
    glances.set(tip.policy?.oid, glance);
    return glance;
  }

  // The default branch's policy names the results on every base, so its parents count for each.
  return async (base) => {
    await glanceAt(main.target);
    return base ? glanceAt(base) : UNKNOWN;
  };
}
