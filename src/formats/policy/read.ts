import type { StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy, PresetName } from '../../core/model/policy.ts';
import type { Parsed } from '../../core/model/problem.ts';
import { validated } from '../../core/text/data-file.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { parseYaml } from '../../core/text/yaml.ts';
import type { PolicyFile } from '../../generated/policy.ts';
import { validate } from '../../generated/policy.validate.js';
import { inconsistencies } from './consistency.ts';
import { DEFAULTS } from './defaults.ts';
import { resolvePolicy } from './resolve.ts';

const MOST_PROBLEMS = 20;

/** A key with nothing after it, as when its entries are commented out, is not set. */
function withoutEmptyKeys(data: unknown): unknown {
  if (data === null) return {};
  if (typeof data !== 'object' || Array.isArray(data)) return data;
  return Object.fromEntries(
    Object.entries(data).filter(
      ([key, value]) => value !== null || !(Object.hasOwn(DEFAULTS, key) || key === 'plan_sources'),
    ),
  );
}

/** With `preset`, the policy is read as if it named that one. */
export function parsePolicy(path: string, text: string, preset?: PresetName): Parsed<Policy> {
  const yaml = parseYaml(path, text);
  if (!yaml.ok) return yaml;
  const value = { ...yaml.value, data: withoutEmptyKeys(yaml.value.data) };
  const file = validated<PolicyFile>(path, { ok: true, value }, validate);
  if (!file.ok) return file;
  const { data, lineOf } = file.value;
  const problems = inconsistencies(data)
    .slice(0, MOST_PROBLEMS)
    .map(({ field, cause, fix }) => ({ path, line: lineOf(field), cause, fix }));
  return problems.length
    ? { ok: false, problems }
    : { ok: true, value: resolvePolicy({ path, text, values: preset ? { ...data, preset } : data, lineOf }) };
}

/** With no file, the defaults. */
export function readPolicy(file: StoredFile | null, preset?: PresetName): Parsed<Policy> {
  if (!file) return preset ? parsePolicy('', '', preset) : { ok: true, value: resolvePolicy() };
  const text = decodeFile(file, LIMITS.policyBytes);
  return text.ok ? parsePolicy(file.path, text.value, preset) : text;
}
