// The policy in force and where each value came from, for `warrant policy`.
import { Document, type Node, YAMLMap, YAMLSeq } from 'yaml';
import { lockOn } from '../../core/model/locks.ts';
import { originOf, type Policy, type PolicyValues } from '../../core/model/policy.ts';
import { printable } from '../../core/text/printable.ts';
import { type FieldPath, fieldName } from '../../core/text/schema-problems.ts';
import { DEFAULTS } from './defaults.ts';
import { ADDED_UP, MERGED_BY_KEY } from './resolve.ts';

function valuesOf(policy: Policy): [keyof PolicyValues, unknown][] {
  return (Object.keys(DEFAULTS) as (keyof PolicyValues)[]).map((key) => [key, policy[key]]);
}

/** The items or keys of a value that several layers can contribute to; none where one layer sets it whole. */
function partsOf([key]: FieldPath, value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return ADDED_UP.includes(String(key)) ? [...value.entries()] : [];
  return MERGED_BY_KEY.includes(String(key)) && typeof value === 'object' ? Object.entries(value ?? {}) : [];
}

function isItem(field: FieldPath): boolean {
  return typeof field.at(-1) === 'number';
}

function leavesOf(field: FieldPath, value: unknown): FieldPath[] {
  const parts = isItem(field) ? [] : partsOf(field, value);
  return parts.length === 0 ? [field] : parts.flatMap(([part, each]) => leavesOf([...field, part], each));
}

function sourceOf(policy: Policy, field: FieldPath): { source: string; line: number | null; locked_by: string | null } {
  const { path = `preset ${policy.preset}`, line = null } = originOf(policy, field) ?? {};
  return { source: path, line, locked_by: lockOn(policy, field)?.path ?? null };
}

export function policyAsData(policy: Policy): object {
  const values = valuesOf(policy);
  const fields = values.flatMap(([key, value]) => leavesOf([key], value));
  return {
    schema_version: 1,
    hash: policy.hash,
    parents: policy.parents.map(({ name, commit, offline, triedFile }) => ({
      name: triedFile ?? name,
      commit: commit || null,
      offline_since: offline?.fetchedAt ?? null,
    })),
    locked: policy.locks.map(({ key, path, line }) => ({ key, source: path, line })),
    policy: Object.fromEntries(values),
    origins: Object.fromEntries(fields.map((field) => [fieldName(field), sourceOf(policy, field)])),
  };
}

function annotated(document: Document, policy: Policy, field: FieldPath, value: unknown): Node {
  const parts = isItem(field) ? [] : partsOf(field, value);
  if (parts.length > 0) {
    const node = Array.isArray(value) ? new YAMLSeq() : new YAMLMap();
    for (const [part, each] of parts) node.set(part, annotated(document, policy, [...field, part], each));
    return node;
  }
  const { source, line, locked_by: locker } = sourceOf(policy, field);
  const lock = locker === source ? ', locked' : locker ? `, locked by ${locker}` : '';
  const node = document.createNode(value, { flow: true });
  node.comment = ` ${source}${line ? `:${line}` : ''}${lock}`;
  return node;
}

/** YAML, with each value's source as a comment. `own` says which file of the repository it is, if there is one. */
export function policyAsText(policy: Policy, own: string | null): string {
  const document = new Document({}, { aliasDuplicateObjects: false });
  const parents = policy.parents.map(
    ({ name, commit, triedFile }) => triedFile ?? `${name} (at ${commit.slice(0, 7)})`,
  );
  const layers = [`the preset ${policy.preset}`, ...parents, ...(own ? [own] : [])];
  document.commentBefore = [' Each of these is laid over the one before:', ...layers].join('\n   ');
  // What somebody wrote is what a reader looks for.
  const isPreset = ([key]: [string, unknown]): number => Number(!originOf(policy, [key]));
  for (const [key, value] of valuesOf(policy).sort((a, b) => isPreset(a) - isPreset(b)))
    document.set(key, annotated(document, policy, [key], value));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).split('\n').map(printable).join('\n');
}
