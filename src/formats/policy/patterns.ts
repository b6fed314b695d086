import { asList } from '../../core/model/rule.ts';
import type { PathPattern, PathUse } from '../../core/text/paths.ts';
import type { FieldPath } from '../../core/text/schema-problems.ts';
import type { NamedCheck, PolicyFile } from '../../generated/policy.ts';

export interface PolicyPattern extends PathPattern {
  /** The list that holds it, and its place there. */
  list: FieldPath;
  index: number;
}

export function namedChecks({ checks }: PolicyFile): NamedCheck[] {
  return Array.isArray(checks) ? checks : [];
}

/** Every path pattern of a policy. */
export function patternsIn(policy: PolicyFile): PolicyPattern[] {
  const inList = (list: FieldPath, globs: string[] = [], use: PathUse = 'select'): PolicyPattern[] =>
    globs.map((glob, index) => ({ glob, list, index, use }));
  const inRules = (field: FieldPath, rules: { paths?: string[] }[] = [], use?: PathUse): PolicyPattern[] =>
    rules.flatMap(({ paths }, index) => inList([...field, index, 'paths'], paths, use));
  return [
    ...(['task_roots', 'plan_files', 'size_ignore', 'test_paths'] as const).flatMap((key) =>
      inList([key], policy[key]),
    ),
    ...(['size_keep', 'canonical'] as const).flatMap((key) => inList([key], policy[key], 'ban')),
    ...inRules(['floors'], policy.floors, 'ban'),
    ...(policy.rules ?? []).flatMap(({ when }, index) =>
      inList(['rules', index, 'when', 'paths'], asList(when.paths), 'ban'),
    ),
    ...inRules(['checks'], namedChecks(policy)),
    ...inRules(['exempt'], policy.exempt),
    ...(policy.paired ?? []).flatMap((rule, index) =>
      (['when', 'also'] as const).flatMap((key) => inList(['paired', index, key], rule[key])),
    ),
    ...Object.entries(policy.verification_profiles ?? {}).flatMap(([name, steps]) =>
      inRules(['verification_profiles', name], steps),
    ),
  ];
}
