import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseLayer, parsePolicy } from '../../src/formats/policy/read.ts';
import { parseContract } from '../../src/formats/task/contract/read-contract.ts';
import { COMMANDS } from '../../src/shells/cli/commands.ts';
import { PROJECT, Repo } from '../support/repo.ts';
import { PAGES, page } from './manual.ts';

const read = (name: string) => fs.readFileSync(path.join(PROJECT, name), 'utf8');
const POLICY_KEYS = Object.keys(JSON.parse(read('schemas/policy.schema.json')).properties);

const linesOf = ({ blocks, spans }: (typeof PAGES)[number]) => [
  ...spans,
  ...blocks.filter(({ language }) => language === 'sh').flatMap(({ code }) => code.split('\n')),
];

test('every YAML example parses, and every policy and contract among them is valid', () => {
  const examples = PAGES.flatMap(({ name, blocks }) =>
    blocks.filter(({ language }) => /^ya?ml$/.test(language)).map(({ code }) => ({ name, code })),
  );
  const checked = [...examples, { name: '.github/warrant.yml', code: read('.github/warrant.yml') }].flatMap(
    ({ name, code }): any[] => {
      const keys = Object.keys(parse(code));
      if (keys.includes('transition_contract')) return [parseContract(name, code)];
      if (keys.includes('extends')) return [parseLayer(name, code)];
      return keys.some((key) => key !== 'version' && POLICY_KEYS.includes(key)) ? [parsePolicy(name, code)] : [];
    },
  );
  expect(checked.flatMap((parsed) => (parsed.ok ? [] : parsed.problems))).toEqual([]);
  expect(checked.length).toBeGreaterThan(4);
});

test('every command and flag that the manual shows exists', () => {
  const repo = new Repo();
  const helps = new Map(Object.keys(COMMANDS).map((command) => [command, repo.warrant(command, '--help').stdout]));
  const { scripts } = JSON.parse(read('package.json'));
  const unknown = PAGES.flatMap(linesOf).flatMap((line) => {
    const script = /npm run (?:-\S+ )*([\w:]+)/.exec(line)?.[1];
    const [, command = '', rest = ''] = /^warrant (?!\w+ digest)([a-z]+)([^#|&]*)/.exec(line) ?? [];
    const flags = rest.split(' -- ')[0]?.match(/(?<=[\s[])--[a-z-]+/g) ?? [];
    const exists = !command || (helps.has(command) && flags.every((flag) => helps.get(command)?.includes(flag)));
    return exists && (!script || command || script in scripts) ? [] : [line];
  });
  expect(unknown).toEqual([]);
  for (const command of helps.keys()) expect(read('README.md')).toContain(`warrant ${command}`);
});

test('every link leads to a file and heading that exist, and the README leads to every page', () => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = PAGES.flatMap(({ name, links }) =>
    links
      .filter((link) => {
        if (/^https?:/.test(link)) return false;
        const [file, anchor] = link.split('#');
        const target = file ? path.posix.join(path.posix.dirname(name), file) : name;
        return (
          !fs.existsSync(path.join(PROJECT, target)) ||
          (anchor && !page(target).headings.map(anchorOf).includes(anchor))
        );
      })
      .map((link) => `${name}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.map(({ name }) => name).filter((name) => !page('README.md').links.includes(name))).toEqual([
    'README.md',
  ]);
});

test('every page of the manual that the code or its configuration mentions exists', () => {
  const pointer = 'docs/(guides|reference|internals)/[a-z-]+\\.md';
  const found = execFileSync(
    'git',
    ['grep', '--no-index', '--exclude-standard', '-ohE', pointer, '--', '.', ':!dist'],
    { cwd: PROJECT, encoding: 'utf8' },
  );
  const mentioned = found.trim().split('\n');
  expect(mentioned).toContain('docs/internals/digests.md');
  expect(mentioned.filter((name) => !page(name))).toEqual([]);
});
