import { INTENTS } from '../../core/model/intent.ts';
import type { FieldPath, FieldProblem } from '../../core/text/schema-problems.ts';
import { nearest, shorten } from '../../core/text/words.ts';
import type { PolicyFile } from '../../generated/policy.ts';

function unknownName(field: FieldPath, name: string, what: string, known: ReadonlySet<string>): FieldProblem[] {
  if (known.has(name)) return [];
  return [
    {
      field,
      cause: `\`${shorten(name, 80)}\` is not ${what}.`,
      // Worked out only for the few that are shown, since it compares the name with every known one.
      get fix(): string {
        const near = nearest(name, [...known]);
        return near ? `Remove it, or write \`${near}\` if you meant that.` : 'Define it, or remove the name.';
      },
    },
  ];
}

function maidFaults(file: PolicyFile): FieldProblem[] {
  return Object.entries(file.maid_registry ?? {}).flatMap(([name, maid]) => {
    const field = ['maid_registry', name];
    const found: FieldProblem[] = [];
    const needsCommand = maid.kind === 'script' || maid.kind === 'acp' || maid.command !== undefined;
    if (needsCommand && !maid.command?.[0]) {
      const fix = 'Give the program and its arguments as a list, as in `command: [npm, run, format]`.';
      found.push({ field, cause: `The Maid \`${name}\` names no program to start.`, fix });
    }
    if (maid.adoption === 'research' && !maid.execution_profile) {
      const cause = `The research Maid \`${name}\` has no \`execution_profile\`, so it could never start.`;
      found.push({ field, cause, fix: 'Give it one, to be named with --execution-profile.' });
    }
    return found;
  });
}

/** Maids that cannot start, and routes that name what does not exist. */
export function routeFaults(file: PolicyFile): FieldProblem[] {
  const maids = new Set(Object.keys(file.maid_registry ?? {}));
  const profiles = new Set(Object.keys(file.verification_profiles ?? {}));
  const ofRoutes = Object.entries(file.intent_maid_routes ?? {}).flatMap(([intent, route]) => {
    const field = ['intent_maid_routes', intent];
    const profile = route.verification_profile;
    return [
      ...unknownName(field, intent, 'an intent', new Set(INTENTS)),
      ...route.maids.flatMap((name, index) =>
        unknownName([...field, 'maids', index], name, 'in `maid_registry`', maids),
      ),
      ...(profile
        ? unknownName([...field, 'verification_profile'], profile, 'in `verification_profiles`', profiles)
        : []),
    ];
  });
  return [...maidFaults(file), ...ofRoutes];
}
