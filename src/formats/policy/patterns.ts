import type { PathPattern, PathUse } from '../../core/text/paths.ts';
import type { FieldPath } from '../../core/text/schema-problems.ts';
import type { PolicyFile } from '../../generated/policy.ts';

export interface PolicyPattern extends PathPattern {
  /** The list that holds it, and its place there. */
  list: FieldPath;
  index: number;
}

/** Every path pattern of a policy. */
export function patternsIn(policy: PolicyFile): PolicyPattern[] {
  const inList = (list: FieldPath, globs: string[] = [], use: PathUse = 'select'): PolicyPattern[] =>
    globs.map((glob, index) => ({ glob, list, index, use }));
  const inRules = (field: FieldPath, rules: { paths?: string[] }[] = [], use?: PathUse): PolicyPattern[] =>
    rules.flatMap(({ paths }, index) => inList([...field, index, 'paths'], paths, use));
  return [
    ...(['task_roots', 'size_ignore'] as const).flatMap((key) => inList([key], policy[key])),
    ...inList(['canonical'], policy.canonical, 'ban'),
    ...inRules(['floors'], policy.floors, 'ban'),
    ...(['checks', 'exempt'] as const).flatMap((key) => inRules([key], policy[key])),
    ...(policy.paired ?? []).flatMap((rule, index) =>
      (['when', 'also'] as const).flatMap((key) => inList(['paired', index, key], rule[key])),
    ),
    ...Object.entries(policy.verification_profiles ?? {}).flatMap(([name, steps]) =>
      inRules(['verification_profiles', name], steps),
    ),
  ];
}
