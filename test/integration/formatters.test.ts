import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CI, onMain } from '../adopt/setup/checkout.ts';
import { type Files, PROJECT } from '../support/repo.ts';

const TOOLS = path.join(process.env.WARRANT_TOOLS ?? path.join(PROJECT, '.tools'), 'npm/node_modules/.bin');
const PRETTIER = {
  fix: [path.join(TOOLS, 'prettier'), '--write', '.'],
  check: [path.join(TOOLS, 'prettier'), '--check', '.'],
};
const biome = path.join(PROJECT, 'node_modules/.bin/biome');
const BIOME = { fix: [biome, 'check', '--write', '.'], check: [biome, 'ci', '--error-on-warnings', '.'] };

const ODD_PRETTIER = '{ "singleQuote": true, "semi": false, "printWidth": 50, "tabWidth": 4, "proseWrap": "always" }';
const ODD_BIOME =
  '{ "formatter": { "lineWidth": 50, "indentWidth": 4 }, "yaml": { "formatter": { "quoteStyle": "single" } } }';
const POLICY = { '.github/warrant.yml': "brains: ['role:write']\nmodes:\n  light: { max_files: 7 }\n" };

test.each<[string, typeof BIOME, Files]>([
  ['Prettier with its defaults', PRETTIER, {}],
  ['Prettier with other settings', PRETTIER, { '.prettierrc': ODD_PRETTIER }],
  ['Prettier with an .editorconfig', PRETTIER, { '.editorconfig': '[*]\nindent_size = 4\nmax_line_length = 140\n' }],
  ['Prettier, on a policy that init adds to', PRETTIER, { '.prettierrc': ODD_PRETTIER, ...POLICY }],
  ['Biome with its defaults', BIOME, {}],
  ['Biome with other settings', BIOME, { 'biome.json': ODD_BIOME }],
  ['Biome, beside settings for Prettier', BIOME, { 'biome.json': ODD_BIOME, '.prettierrc': '{}' }],
])('%s accepts a repository after init', (_, { fix, check }, settings) => {
  for (const preset of ['lean', 'full']) {
    const repo = onMain({
      'package.json': '{ "type": "module", "scripts": { "test": "vitest run" } }',
      'a.test.js': 'export {};\n',
      'AGENTS.md': '# Ours\n\n- a rule\n',
      '.github/workflows/ci.yml': CI.replace('name: CI', 'name: Build, lint and test on each of the platforms'),
      ...settings,
    });
    const run = ([program = '', ...args]: string[]) => spawnSync(program, args, { cwd: repo.dir, encoding: 'utf8' });
    run(fix);
    repo.commit().write({ 'CHANGELOG.md': '# Changes\n' }).git('add', '-A');
    repo.git('commit', '-qm', 'Release', '--author', 'acme-release[bot] <bot@example.com>');
    const init = () => repo.warrant('init', '--yes', '--solo', '--preset', preset);
    expect(init().status).toBe(0);
    const { status, stdout, stderr } = run(check);
    expect(status, stdout + stderr).toBe(0);
    expect(init().stdout).toContain('There is nothing to change.');
  }
});
