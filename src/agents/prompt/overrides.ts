import { joinPath, type StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { type Parsed, type Problem, refused } from '../../core/model/problem.ts';
import type { Read } from '../../core/model/source.ts';
import { validated } from '../../core/text/data-file.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { globFault } from '../../core/text/glob.ts';
import { listOf, nearest, shorten } from '../../core/text/words.ts';
import { parseYaml } from '../../core/text/yaml.ts';
import { validate } from '../../generated/model-profiles.validate.js';
import { TEXTS } from '../../generated/prompt-texts.ts';
import type { Profiles } from './profiles.ts';
import { SLOT } from './template.ts';

export const OVERRIDES_PATH = '.github/warrant/contracts';
const PROFILES_FILE = 'model-profiles.yaml';
const ADAPTER_FILE = /^adapters\/([\w.-]+)\.md$/;

/** A repository's own texts, by their names in contracts/, and its own model profiles. */
export interface Overrides {
  texts: Record<string, string>;
  profiles: Profiles;
}

export const NO_OVERRIDES: Overrides = { texts: {}, profiles: {} };

/** What an override may not drop, since the agent would no longer be told what the gate checks. */
const REQUIRED_SLOTS: Record<string, string> = { 'risk-mode.md': 'rules', 'task-context.md': 'task' };

function slotsIn(text: string): string[] {
  return [...text.matchAll(SLOT)].map(([, name = '']) => name);
}

function textProblems(name: string, path: string, text: string): Problem[] {
  if (!text.trim()) return [{ path, cause: 'The file is empty.', fix: 'Write the text, or remove the file.' }];
  const slots = slotsIn(TEXTS[ADAPTER_FILE.test(name) ? 'adapters/outcome_first.md' : name] ?? '');
  const stray = slots.length > 0 && [...text.matchAll(SLOT)].find(([, slot = '']) => !slots.includes(slot));
  if (stray) {
    const fix = `Write ${listOf(
      slots.map((slot) => `{{${slot}}}`),
      3,
      'or',
    )}.`;
    return [{ path, line: text.slice(0, stray.index).split('\n').length, cause: `Nothing fills ${stray[0]}.`, fix }];
  }
  const needed = REQUIRED_SLOTS[name];
  if (!needed || slotsIn(text).includes(needed)) return [];
  return [{ path, cause: `The text has no {{${needed}}}.`, fix: 'Put it where the generated part belongs.' }];
}

/** `texts` are the repository's own, which may add adapters. */
export function parseProfiles(path: string, text: string, texts: Overrides['texts'] = {}): Parsed<Profiles> {
  const file = validated(path, parseYaml(path, text), validate);
  if (!file.ok) return file;
  const { data, lineOf } = file.value;
  const adapters = Object.keys({ ...TEXTS, ...texts }).flatMap((name) => ADAPTER_FILE.exec(name)?.[1] ?? []);
  const problems = Object.entries(data.models).flatMap(([name, { adapter, model_ids: ids = [] }]): Problem[] => {
    const at = (key: string): Pick<Problem, 'path' | 'line'> => ({ path, line: lineOf(['models', name, key]) });
    const faulty = ids.find(globFault);
    if (faulty !== undefined) {
      return [{ ...at('model_ids'), cause: `\`${shorten(faulty, 80)}\` ${globFault(faulty)}.`, fix: 'Simplify it.' }];
    }
    if (adapters.includes(adapter)) return [];
    const fix = `Write \`${nearest(adapter, adapters)}\` if you meant that, or add it under ${OVERRIDES_PATH}/adapters/.`;
    return [{ ...at('adapter'), cause: `There is no adapter \`${shorten(adapter, 80)}\`.`, fix }];
  });
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value: data.models };
}

function readOverride(name: string, file: StoredFile): Parsed<string> {
  const known = [...Object.keys(TEXTS), PROFILES_FILE];
  if (!known.includes(name) && !ADAPTER_FILE.test(name)) {
    const fix =
      name === 'modes.yml'
        ? 'Set the modes under `modes` in the policy.'
        : `Name it ${nearest(name, known)} if you meant that, or move it elsewhere.`;
    return refused({ path: file.path, cause: 'No part of a prompt has this name.', fix });
  }
  const text = decodeFile(file, LIMITS.policyBytes);
  const problems = text.ok && name !== PROFILES_FILE ? textProblems(name, file.path, text.value) : [];
  return problems.length > 0 ? { ok: false, problems } : text;
}

/** Give the base's revision, as for the policy, so that a branch cannot rewrite its own briefing. */
export async function loadOverrides(read: Read, revision: string): Promise<Parsed<Overrides>> {
  const { folders } = await read({ folders: [{ revision, path: OVERRIDES_PATH }] });
  const names = [...(folders[0]?.files.keys() ?? [])].filter((name) => !/(?:^|\/)(?:readme\.md|\.[^/]*)$/i.test(name));
  const { files } = await read({ files: names.map((name) => ({ revision, path: joinPath(OVERRIDES_PATH, name) })) });
  const found: Record<string, string> = {};
  const problems: Problem[] = [];
  for (const file of files.filter((each) => each !== null)) {
    const name = file.path.slice(OVERRIDES_PATH.length + 1).toLowerCase();
    const text = readOverride(name, file);
    if (!text.ok) problems.push(...text.problems);
    else if (Object.hasOwn(found, name)) {
      problems.push({ path: file.path, cause: 'Another file has this name in other letter case.', fix: 'Keep one.' });
    } else found[name] = text.value;
  }
  if (problems.length > 0) return { ok: false, problems };
  const { [PROFILES_FILE]: yaml, ...texts } = found;
  if (yaml === undefined) return { ok: true, value: { texts, profiles: {} } };
  const profiles = parseProfiles(joinPath(OVERRIDES_PATH, PROFILES_FILE), yaml, texts);
  return profiles.ok ? { ok: true, value: { texts, profiles: profiles.value } } : profiles;
}
