import type { StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { originOf, type Policy } from '../../core/model/policy.ts';
import { type Parsed, refused } from '../../core/model/problem.ts';
import { type DataFile, validated } from '../../core/text/data-file.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { parseYaml } from '../../core/text/yaml.ts';
import type { PolicyFile } from '../../generated/policy.ts';
import { validate } from '../../generated/policy.validate.js';
import { contradictions, inconsistencies } from './consistency.ts';
import { DEFAULTS } from './defaults.ts';
import { brokenLocks } from './locks.ts';
import { type PolicyLayer, resolvePolicy } from './resolve.ts';

const MOST_PROBLEMS = 20;

/** A key with nothing after it, as when its entries are commented out, is not set. The word `null` unsets a parent's. */
function withoutEmptyKeys({ data, lineOf }: DataFile, text: string): unknown {
  if (data === null) return {};
  if (typeof data !== 'object' || Array.isArray(data)) return data;
  const unsets = (key: string): boolean =>
    DEFAULTS[key as keyof typeof DEFAULTS] === null &&
    /^[^#]*:\s*(null|~)/i.test(text.split('\n')[lineOf([key]) - 1] ?? '');
  const mayBeEmpty = (key: string): boolean => Object.hasOwn(DEFAULTS, key) || ['plan_sources', 'locked'].includes(key);
  return Object.fromEntries(
    Object.entries(data).filter(([key, value]) => value !== null || !mayBeEmpty(key) || unsets(key)),
  );
}

export function parseLayer(path: string, text: string): Parsed<PolicyLayer> {
  const yaml = parseYaml(path, text);
  if (!yaml.ok) return yaml;
  const value = { ...yaml.value, data: withoutEmptyKeys(yaml.value, text) };
  const file = validated<PolicyFile>(path, { ok: true, value }, validate);
  if (!file.ok) return file;
  const { data, lineOf } = file.value;
  const problems = inconsistencies(data)
    .slice(0, MOST_PROBLEMS)
    .map(({ field, cause, fix }) => ({ path, line: lineOf(field), cause, fix }));
  return problems.length ? { ok: false, problems } : { ok: true, value: { path, text, values: data, lineOf } };
}

export function readLayer(file: StoredFile): Parsed<PolicyLayer> {
  const text = decodeFile(file, LIMITS.policyBytes);
  return text.ok ? parseLayer(file.path, text.value) : text;
}

/** The policy that valid files give together, the farthest parent first. With none, the defaults. */
export function policyFrom(layers: PolicyLayer[]): Parsed<Policy> {
  const [first] = layers;
  if (first?.values.extends !== undefined) {
    const cause = 'This policy has a parent, which was not read.';
    return refused({ path: first.path, line: first.lineOf(['extends']), cause, fix: 'Run `warrant policy`.' });
  }
  const policy = resolvePolicy(...layers);
  const contradictory = contradictions(policy)
    .slice(0, MOST_PROBLEMS)
    .map(({ field, cause, fix }) => {
      const { path, line } = originOf(policy, field) ?? {};
      return { path, line, cause, fix };
    });
  const problems = [...contradictory, ...brokenLocks(layers)].slice(0, MOST_PROBLEMS);
  return problems.length ? { ok: false, problems } : { ok: true, value: policy };
}

/** A policy's own text, over the layers of its parents. */
export function parsePolicy(path: string, text: string, parents: PolicyLayer[] = []): Parsed<Policy> {
  const layer = parseLayer(path, text);
  return layer.ok ? policyFrom([...parents, layer.value]) : layer;
}
