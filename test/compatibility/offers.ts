// What a checkout offers, as lists of one-line facts. An addition only adds lines, and a removal loses some.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { libraryOf, readJson, warrant, warrantOutput } from './checkout.ts';

/** The entries under a heading of the help, each with its wrapped lines joined. */
function helpEntries(help: string, heading: string): { term: string; description: string }[] {
  const section = help.split('\n\n').find((each) => each.startsWith(`${heading}:\n`)) ?? '';
  const [, ...entries] = section.split(/\n {2}(?=\S)/);
  return entries.map((entry) => {
    const [term = '', ...description] = entry.trim().split(/\s{2,}/);
    return { term, description: description.join(' ') };
  });
}

function flagFacts(command: string, help: string): string[] {
  return helpEntries(help, 'Options').flatMap(({ term, description }) => {
    const flags = term.split(/,? /).filter((word) => word.startsWith('-'));
    const forms = term.includes('<') ? [' VALUE'] : term.includes('[') ? ['', ' VALUE'] : [''];
    const [, choices = '', preset] = /\(choices: (.*?)(?:, default: (.*?))?\)/.exec(description) ?? [];
    const long = `${command} ${flags.at(-1)}`;
    return [
      ...flags.flatMap((flag) => forms.map((form) => `${command} ${flag}${form}`)),
      ...JSON.parse(`[${choices}]`).map((choice: string) => `${long} ${choice}`),
      ...(preset ? [`${long} defaults to ${JSON.parse(preset)}`] : []),
    ];
  });
}

/** One line for each count that is accepted, so that a new required argument loses a line. */
function argumentFacts(command: string, words: string[]): string[] {
  const taken = words.filter((word) => word !== '[options]');
  const required = taken.filter((word) => word.startsWith('<')).length;
  const counts = [...Array(taken.length + 1).keys()].slice(required);
  const more = taken.at(-1)?.includes('...') ? ['any more'] : [];
  return [...counts, ...more].map((count) => `${command} takes arguments: ${count}`);
}

async function commands(checkout: string): Promise<string[]> {
  const help = await warrantOutput(checkout, ['--help']);
  const facts = flagFacts('warrant', help);
  for (const { term } of helpEntries(help, 'Commands')) {
    const [name = '', ...words] = term.split(' ');
    facts.push(...argumentFacts(`warrant ${name}`, words));
    if (name !== 'help') facts.push(...flagFacts(`warrant ${name}`, await warrantOutput(checkout, [name, '--help'])));
  }
  return facts;
}

/** The App names each setting that it refuses, which shows that it reads it. With a bad APP_ID it never starts. */
async function appSettings(checkout: string): Promise<string[]> {
  const namesIn = (text: string) => [...new Set(text.match(/\b(?:[A-Z]+(?:_[A-Z]+)+|HOST|PORT)\b/g))];
  const listed = namesIn(await warrantOutput(checkout, ['serve', '--help']));
  const { stderr } = await warrant(checkout, ['serve'], { env: Object.fromEntries(listed.map((name) => [name, '?'])) });
  return [...listed.map((name) => `${name} is listed`), ...namesIn(stderr).map((name) => `${name} is checked`)];
}

function action(checkout: string): string[] {
  const { inputs, outputs } = parse(fs.readFileSync(path.join(checkout, 'action.yml'), 'utf8'));
  return [
    ...Object.entries<any>(inputs).flatMap(([name, input]) => [
      `input ${name} defaults to "${input.default ?? ''}"`,
      ...(input.required ? [] : [`input ${name} is optional`]),
    ]),
    ...Object.keys(outputs).map((name) => `output ${name}`),
  ];
}

/** A target may move, but it must exist. */
function entryPoints(checkout: string): string[] {
  const { bin, exports } = readJson(checkout, 'package.json');
  const targets = (name: string, target: string | object): string[] => {
    if (typeof target !== 'string') return Object.entries(target).flatMap(([key, at]) => targets(`${name} ${key}`, at));
    return fs.existsSync(path.join(checkout, target.replace(/\*$/, ''))) ? [name] : [];
  };
  const schemas = fs.readdirSync(path.join(checkout, 'schemas')).map((name) => `schemas/${name}`);
  return [...targets('bin', bin), ...targets('exports', exports), ...schemas];
}

async function library(checkout: string): Promise<string[]> {
  const values = Object.entries(await libraryOf(checkout)).map(([name, value]) => `${typeof value} ${name}`);
  const types = fs.readFileSync(path.join(checkout, readJson(checkout, 'package.json').exports['.'].types), 'utf8');
  const declared = [...types.matchAll(/^export (?:declare )?(?:interface|type|class|function|const) (\w+)/gm)];
  const listed = [...types.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) => [
    ...names.matchAll(/(\w+)\s*(?:,|$)/g),
  ]);
  return [...values, ...[...declared, ...listed].map(([, name]) => `declared ${name}`)];
}

/** Each key by its path, such as `floors[].mode`, and each allowed value, such as `floors[].mode = "light"`. */
export function schemaFacts(checkout: string, name: string): string[] {
  const root = readJson(checkout, 'schemas', `${name}.schema.json`);
  const resolve = (pointer: string) => pointer.split('/').reduce((node, key) => (key === '#' ? root : node[key]), root);
  const walk = (node: any, at: string): string[] => {
    if (typeof node !== 'object') return [];
    const alternatives = [node.$ref && resolve(node.$ref), node.allOf, node.anyOf, node.oneOf].flat();
    return [
      ...(node.enum ?? ('const' in node ? [node.const] : [])).map((each: unknown) => `${at} = ${JSON.stringify(each)}`),
      ...Object.entries(node.properties ?? {}).flatMap(([key, child]) => {
        const below = at ? `${at}.${key}` : key;
        return [below, ...walk(child, below)];
      }),
      ...walk(node.items, `${at}[]`),
      ...walk(node.additionalProperties, `${at}.*`),
      ...alternatives.flatMap((each) => walk(each, at)),
    ];
  };
  return walk(root, '');
}

export const OFFERS: Record<string, (checkout: string) => string[] | Promise<string[]>> = {
  commands,
  'app-settings': appSettings,
  action,
  'entry-points': entryPoints,
  library,
  'policy-schema': (checkout) => schemaFacts(checkout, 'policy'),
  // The gate ids are the values of `reasoning_path[].gate`.
  'verdict-schema': (checkout) => schemaFacts(checkout, 'verdict'),
};
