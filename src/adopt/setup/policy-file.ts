import { type Document, isMap, isScalar, parseDocument, type Scalar, visit } from 'yaml';
import { lockOn } from '../../core/model/locks.ts';
import { originOf, POLICY_PATH, type Policy, type PresetName } from '../../core/model/policy.ts';
import { orThrow } from '../../core/model/problem.ts';
import { parsePolicy } from '../../formats/policy/read.ts';
import { ADDED_UP, resolvePolicy } from '../../formats/policy/resolve.ts';
import { type Formatter, unformattedYaml } from './formatters.ts';
import {
  type Choices,
  type Detected,
  detectedEdits,
  type PolicyEdit,
  presetFor,
  profileEdits,
  recipeEdits,
  WITNESS_EDIT,
} from './policy-edits.ts';
import { openYaml, printWithinWidth, printYaml } from './yaml-edit.ts';

const PRESET_COMMENT =
  "lean takes the plan from a description, an issue or a file. full asks for every record as a file in a task's folder.";

const BLOCK_EDIT = { field: ['enforcement'], value: 'block', comment: 'The parent only advises.' };

function start(preset: PresetName, { app }: Choices): string {
  return `# Warrant's policy. Try an edit on past merges with \`warrant replay\`.
version: 1

# ${PRESET_COMMENT}
preset: ${preset}

# advise reports and never blocks; block holds the merge. \`warrant init${app ? ' --app' : ''} --enforce\` switches.
enforcement: advise

# Who may approve: roles, logins, or "@org/team".
brains: ["role:write"]
`;
}

function startAsChild({ preset }: Choices): string {
  return `# This lies over the organisation's policy. \`warrant policy\` shows the two together.
version: 1
${preset ? `preset: ${preset}\n` : ''}`;
}

/** Sets what is not set. Gives false where the file says otherwise, or shares the place through an alias. */
function addSetting(document: Document, { field, value, comment }: PolicyEdit): boolean {
  const isEmpty = (node: unknown): boolean => node === undefined || (isScalar(node) && node.value === null);
  const depth = field.findIndex((_, at) => !isMap(document.getIn(field.slice(0, at + 1), true)));
  const place = field.slice(0, depth + 1);
  if (depth === -1 || !isEmpty(document.getIn(place, true))) return document.getIn(field) === value;
  const node = document.createNode(field.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), value));
  const empty = document.getIn(place, true) as Scalar | undefined;
  node.commentBefore = [empty?.commentBefore, empty?.comment].filter(Boolean).join('\n') || undefined;
  if (empty || depth > 0) document.setIn(place, node);
  else {
    const key = Object.assign(document.createNode(field[0]), { spaceBefore: true, commentBefore: ` ${comment}` });
    document.add(document.createPair(key, node));
  }
  return true;
}

/** Replaces the one word, so that every other byte stays. Any value but `from` stays too. */
export function switched(text: string, field: string[], from: unknown, to: unknown): string {
  const node = parseDocument(text).getIn(field, true);
  if (!isScalar(node) || node.value !== from || !node.range) return text;
  return `${text.slice(0, node.range[0])}${to}${text.slice(node.range[1])}`;
}

/** Its keys start their lines, and nothing marks its end. */
function isPlainMap(text: string): boolean {
  return /^\w/m.test(text) && !/^\.\.\./m.test(text);
}

function withSettings(text: string, settings: PolicyEdit[]): { text: string; kept: string[] } {
  const document = openYaml(text);
  if (!isMap(document.contents)) document.contents = document.createNode({});
  // An anchor's value stands in other places too, which a recipe must not change.
  const shared = new Set<unknown>();
  visit(document, { Map: (_key, map): void => void (map.anchor && shared.add(map)) });
  const isShared = ({ field }: PolicyEdit): boolean =>
    field.some((_, at) => shared.has(document.getIn(field.slice(0, at))));
  const before = printYaml(document);
  const kept = settings.filter((setting) => isShared(setting) || !addSetting(document, setting));
  const after = printYaml(document);
  // Where keys are only added at the end, every byte of the file stays.
  const onlyAdds = after === before || (after.startsWith(before) && text.endsWith('\n') && isPlainMap(text));
  return { text: onlyAdds ? text + after.slice(before.length) : after, kept: kept.map(({ field }) => field.join('.')) };
}

/** The policy with `preset` set, in place of the one that it names. */
export function withPreset(text: string, preset: PresetName): string {
  const named = withSettings(text, [{ field: ['preset'], value: preset, comment: PRESET_COMMENT }]).text;
  return switched(named, ['preset'], parseDocument(named).get('preset'), preset);
}

/** What a policy's preset asks for, without the policy's own values. */
function presetOf(text: string, { parents }: Detected): Policy {
  const { preset } = orThrow(parsePolicy(POLICY_PATH, text, parents));
  return orThrow(parsePolicy(POLICY_PATH, `preset: ${preset}`));
}

/** What `init` finds may add to a parent's values, and never replaces one that the parent wrote or locked. */
function isLeftToChild(parent: Policy, { field, value }: PolicyEdit): boolean {
  const addsUp = Array.isArray(value) && ADDED_UP.includes(field.join('.'));
  return addsUp || !(originOf(parent, field) || lockOn(parent, field));
}

function newPolicy(choices: Choices, detected: Detected): { text: string; kept: string[] } {
  const { parents = [] } = detected;
  const text = parents.length > 0 ? startAsChild(choices) : start(presetFor(choices), choices);
  const [preset, parent] = [presetOf(text, detected), resolvePolicy(...parents)];
  const found = [...detectedEdits(detected, preset), ...(choices.witness ? [WITNESS_EDIT] : [])];
  const edited = withSettings(text, [
    ...recipeEdits(choices, preset),
    ...found.filter((edit) => isLeftToChild(parent, edit)),
  ]);
  return { ...edited, text: printWithinWidth(openYaml(edited.text)) };
}

/** A witness needs a profile, so a policy without one gains both. */
function witnessEdits(existing: string, { tests, parents }: Detected): PolicyEdit[] {
  const { witness, verification_profiles: profiles } = orThrow(parsePolicy(POLICY_PATH, existing, parents));
  return [...(Object.keys(profiles).length > 0 ? [] : profileEdits(tests)), ...(witness ? [] : [WITNESS_EDIT])];
}

function editedPolicy(existing: string, choices: Choices, detected: Detected): { text: string; kept: string[] } {
  const { preset } = choices;
  const named = withSettings(existing, preset ? [{ field: ['preset'], value: preset, comment: PRESET_COMMENT }] : []);
  const { text, kept } = withSettings(named.text, [
    ...recipeEdits(choices, presetOf(named.text, detected)),
    ...(choices.witness ? witnessEdits(existing, detected) : []),
  ]);
  return { text, kept: [...named.kept, ...kept] };
}

/** A new policy, or an existing one with only what the options ask for. `kept` names values that an option left alone. */
export function policyText(
  existing: string | null,
  choices: Choices,
  detected: Detected,
  formatters: Formatter[],
): { text: string; kept: string[] } {
  const edited = existing === null ? newPolicy(choices, detected) : editedPolicy(existing, choices, detected);
  const parentAdvises = resolvePolicy(...(detected.parents ?? [])).enforcement === 'advise';
  const whole = choices.enforce && parentAdvises ? withSettings(edited.text, [BLOCK_EDIT]).text : edited.text;
  const text = whole === existing ? existing : unformattedYaml(whole, formatters);
  return { text: choices.enforce ? switched(text, ['enforcement'], 'advise', 'block') : text, kept: edited.kept };
}
