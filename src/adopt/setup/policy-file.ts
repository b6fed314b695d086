import { type Document, isMap, isScalar, parseDocument, type Scalar, visit } from 'yaml';
import type { Mode } from '../../core/model/mode.ts';
import { unique } from '../../core/text/words.ts';
import { DEFAULT_LAYOUT, DEFAULT_TASK_ROOTS } from '../../formats/task/layouts.ts';
import type { TestCommand } from './detect-tests.ts';
import { openYaml, printYaml } from './yaml-edit.ts';

export interface Choices {
  solo?: boolean;
  agentsOnly?: boolean;
  from?: 'plangate';
  enforce?: boolean;
}

export interface Detected {
  roots: string[];
  tests: TestCommand | null;
  checks: string[];
}

interface PolicyEdit {
  field: string[];
  value: unknown;
  /** Stands above the top-level key, when that is new. */
  comment?: string;
}

const START = `# Warrant's policy. Try an edit on past merges with \`warrant replay\`.
version: 1

# advise reports and never blocks; block holds the merge. \`warrant init --enforce\` switches.
enforcement: advise

# Who may approve: roles, logins, or "@org/team".
brains: ["role:write"]
`;
const MODES_COMMENT = 'Where each risk mode differs from the defaults. A gate is true, false or note.';

function gate(name: string, value: unknown, modes: Mode[]): PolicyEdit[] {
  return modes.map((mode) => ({ field: ['modes', mode, 'gates', name], value, comment: MODES_COMMENT }));
}

function presetSettings({ solo, agentsOnly, from }: Choices): PolicyEdit[] {
  const fromStandardUp: Mode[] = ['standard', 'high_risk', 'critical'];
  const presets: [boolean | undefined, PolicyEdit[]][] = [
    [
      agentsOnly,
      [{ field: ['require_plan'], value: 'agents', comment: "Only what looks like an agent's work needs a task." }],
    ],
    [
      solo,
      [
        { field: ['self_approval'], value: true, comment: 'You may approve pull requests opened under your own name.' },
        ...gate('external_review', false, fromStandardUp),
        { field: ['modes', 'critical', 'approvals'], value: 1 },
      ],
    ],
    [
      from === 'plangate',
      [...gate('acceptance', 'claimed', fromStandardUp), ...gate('optimization', 'note', ['high_risk', 'critical'])],
    ],
  ];
  return presets.flatMap(([chosen, settings]) => (chosen ? settings : []));
}

function detectedSettings({ roots, tests, checks }: Detected): PolicyEdit[] {
  const settings: PolicyEdit[] = [];
  if (roots.some((root) => !DEFAULT_TASK_ROOTS.includes(root))) {
    const comment = 'The folders that hold task folders.';
    settings.push({ field: ['task_roots'], value: unique([...roots, DEFAULT_LAYOUT.root]), comment });
  }
  if (checks.length > 0) {
    const value = checks.map((name) => ({ name, app: 'github-actions' }));
    settings.push({ field: ['checks'], value, comment: 'Checks that must succeed on every pull request.' });
  }
  if (tests) {
    const step = { name: 'test', run: tests.run, ...(tests.report && { junit: tests.report.glob }) };
    const proof = tests.report ? '' : ' Add `junit: PATH`, so that tests can prove criteria.';
    const comment = `What \`warrant verify\` runs and records.${proof}`;
    settings.push({ field: ['verification_profiles'], value: { default: [step] }, comment });
  }
  return settings;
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

/** Replaces the one word, so that every other byte stays. */
function switchedToBlock(text: string): string {
  const node = parseDocument(text).get('enforcement', true);
  if (!isScalar(node) || node.value !== 'advise' || !node.range) return text;
  return `${text.slice(0, node.range[0])}block${text.slice(node.range[1])}`;
}

function withSettings(text: string, settings: PolicyEdit[]): { text: string; kept: string[] } {
  const document = openYaml(text);
  if (!isMap(document.contents)) document.contents = document.createNode({});
  // An anchor's value stands in other places too, which a preset must not change.
  const shared = new Set<unknown>();
  visit(document, { Map: (_key, map): void => void (map.anchor && shared.add(map)) });
  const isShared = ({ field }: PolicyEdit): boolean =>
    field.some((_, at) => shared.has(document.getIn(field.slice(0, at))));
  const before = printYaml(document);
  const kept = settings.filter((setting) => isShared(setting) || !addSetting(document, setting));
  const after = printYaml(document);
  return { text: after === before ? text : after, kept: kept.map(({ field }) => field.join('.')) };
}

/** A new policy, or an existing one with only what the options ask for. `kept` names values that a preset left alone. */
export function policyText(
  existing: string | null,
  choices: Choices,
  detected: Detected,
): { text: string; kept: string[] } {
  const settings = [...presetSettings(choices), ...(existing === null ? detectedSettings(detected) : [])];
  const { text, kept } = withSettings(existing ?? START, settings);
  return { text: choices.enforce ? switchedToBlock(text) : text, kept };
}
