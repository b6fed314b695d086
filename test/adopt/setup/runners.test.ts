import { expect, test } from 'vitest';
import { detectTests } from '../../../src/adopt/setup/runners/registry.ts';

type Texts = Record<string, string>;

const detect = (files: Texts) => detectTests({ paths: Object.keys(files), peek: (path) => files[path] ?? '' });
const manifest = (scripts: string | Texts, more: object = {}) => ({
  'package.json': JSON.stringify({ scripts: typeof scripts === 'string' ? { test: scripts } : scripts, ...more }),
});

/** A command with the options that ask for reports folded away. */
const brief = (command?: string) =>
  command
    ?.replace(/(JEST_JUNIT_\w+=('[^']*'|\S+) )+/, '')
    .replace(
      /( --((test-)?reporter(s|-\w+)?|outputFile\.junit|bail=0|coverage[.A-Z]\S*|experimental-test-coverage)\S*( xunit| output=\S+)?| --coverage(?= --coverageR))+/g,
      ' …',
    )
    .replace('export PATH="$PWD/node_modules/.bin:$PATH"', 'PATH');

test.each<[string | Texts, string, string | undefined]>([
  ['vitest', 'npm test -- …', 'npm test -- … {files}'],
  ['tsc && vitest run --config a.ts', 'npm test -- …', 'npm test -- … {files}'],
  ['vitest run --coverage src', 'npm test -- …', 'PATH && vitest run --coverage … {files}'],
  ['vitest run --odd src', 'npm test -- …', undefined],
  ['vitest run && eslint .', 'PATH && vitest run … && eslint .', 'PATH && vitest run … {files}'],
  ['vitest --bail 1', 'PATH && vitest …', 'PATH && vitest … {files}'],
  ['vitest --outputFile=a.json', 'PATH && vitest …', 'PATH && vitest … {files}'],
  ['cross-env TZ=UTC jest --ci', 'npm test -- …', 'npm test -- … --runTestsByPath {files}'],
  ['TZ=UTC ./node_modules/.bin/jest', 'npm test -- …', 'npm test -- … --runTestsByPath {files}'],
  ['jest -c a.js "src/a b"', 'npm test -- …', 'PATH && jest -c a.js … --runTestsByPath {files}'],
  [
    'node --experimental-vm-modules node_modules/jest/bin/jest.js',
    'npm test -- …',
    'npm test -- … --runTestsByPath {files}',
  ],
  ['node --test', 'npm test -- …', 'npm test -- … {files}'],
  ['node --import tsx --test src/*.ts', 'node --import tsx --test … src/*.ts', 'node --import tsx --test … {files}'],
  ['node --test --test-reporter tap', 'node --test …', 'node --test … {files}'],
  ['tsc && node --test dist/test', 'PATH && tsc && node --test … dist/test', undefined],
  ['mocha -R dot --recursive', 'PATH && mocha --recursive …', 'PATH && mocha --recursive … {files}'],
  ['bun test', 'npm test -- …', 'npm test -- … {files}'],
  [
    { pretest: 'npm run build', test: 'npm run lint && npm run unit', build: 'tsc', lint: 'eslint', unit: 'vitest' },
    'PATH && npm run build && npm run lint && vitest …',
    'PATH && npm run build && npm run lint && vitest … {files}',
  ],
  [{ test: 'npm run jest', jest: 'jest' }, 'PATH && jest …', 'PATH && jest … --runTestsByPath {files}'],
])('the script %j runs as `%s`, and on single files as `%s`', (scripts, run, only) => {
  const found = detect({ ...manifest(scripts), 'src/a.js': '' })?.test;
  expect([brief(found?.run), brief(found?.only), found?.report]).toEqual([run, only, 'warrant-junit.xml']);
});

test("Node's runner gets no single files where it runs what a build made of them", () => {
  const found = detect({ ...manifest('tsc && node --test'), 'src/a.test.ts': '' })?.test;
  expect([found?.only, found?.coverage, found?.report]).toEqual([undefined, undefined, 'warrant-junit.xml']);
});

test.each<string | Texts>([
  'vitest | tee log',
  'jest a && jest b',
  'cd web && vitest',
  'turbo run test',
  'eslint --plugin jest .',
  'run-s lint jest',
  { test: 'npm run jest', jest: 'react-scripts test' },
  { test: 'npm run a', a: 'npm test' },
])('the script %j is run as it is, with advice on its report', (scripts) => {
  expect(detect(manifest(scripts))).toMatchObject({
    test: { run: 'npm test' },
    advice: expect.stringContaining('`report`'),
  });
});

test.each<[Texts, string | undefined, string, string]>([
  [{}, undefined, 'npm install --no-save --no-audit --no-fund', 'npm test -- …'],
  [{ 'package-lock.json': '' }, undefined, 'npm install --no-save --no-audit --no-fund', 'npm test -- …'],
  [{ 'pnpm-lock.yaml': '' }, undefined, 'pnpm install --frozen-lockfile', 'pnpm test …'],
  [{}, 'pnpm@10.0.0', 'pnpm install --no-lockfile', 'pnpm test …'],
  [{ 'yarn.lock': '' }, undefined, 'yarn install --frozen-lockfile', 'yarn test …'],
  [{}, 'yarn@1.22.22', 'yarn install --no-lockfile', 'yarn test …'],
  [{ 'yarn.lock': '__metadata:' }, undefined, 'yarn install --immutable', 'yarn test …'],
  [{ 'bun.lockb': '' }, undefined, 'bun install --frozen-lockfile', 'bun run test …'],
  [{}, 'bun@1.3.0', 'bun install --no-save', 'bun run test …'],
])('with %j and the packageManager %s, the setup is `%s`', (files, packageManager, install, run) => {
  const found = detect({ ...manifest('vitest', { packageManager }), ...files });
  expect([found?.install, brief(found?.test.run)]).toEqual([install, run]);
});

test("Jest reports through the project's jest-junit, or one that the setup puts into node_modules, or says to add it", () => {
  const own = detect(manifest('jest', { devDependencies: { 'jest-junit': '17' } }));
  expect([own?.install?.includes('jest-junit'), own?.test.run.includes('--reporters=jest-junit')]).toEqual([
    false,
    true,
  ]);
  expect(detect(manifest('jest'))?.install).toMatch(/--prefix node_modules\/\S+ .* jest-junit@/);
  expect(detect({ ...manifest('jest'), 'yarn.lock': '__metadata:' })?.advice).toContain('yarn add --dev jest-junit');
});

test('vitest measures coverage only where a provider is installed', () => {
  const provider = { devDependencies: { '@vitest/coverage-istanbul': '4' } };
  expect(detect(manifest('vitest'))?.test.coverage).toBeUndefined();
  expect(detect(manifest('vitest', provider))?.test.run).toContain('--coverage.provider=istanbul');
});

const EXTRAS = '[project]\n[project.optional-dependencies]\ndocs = ["sphinx"]\nqa = ["pytest>=8"]\n';

test.each<[Texts, string]>([
  [{ 'pytest.ini': '' }, 'pip install -q pytest'],
  [{ 'pyproject.toml': EXTRAS }, "pip install -q -e '.[qa]' pytest"],
  [{ 'pyproject.toml': '[dependency-groups]\nci = ["pytest-cov"]' }, 'pip install -q --group ci pytest pytest-cov'],
  [{ 'pyproject.toml': '[tool.pytest' }, 'pip install -q pytest'],
  [{ 'setup.py': 'setup(extras_require={"test": ["pytest"]})' }, "pip install -q -e '.[test]' pytest"],
  [
    { 'requirements.txt': 'flask', 'requirements/dev.txt': 'pytest', 'requirements/docs.txt': 'sphinx' },
    'pip install -q -r requirements.txt -r requirements/dev.txt pytest',
  ],
  [{ 'pyproject.toml': EXTRAS, 'uv.lock': '' }, 'UV_PROJECT_ENVIRONMENT=.warrant-venv uv sync --frozen --extra qa'],
  [{ 'pyproject.toml': '[tool.poetry.group.qa.dependencies]\npytest = "8"' }, 'poetry install --with qa'],
])('for pytest with %j, the setup ends in `%s`', (files, command) => {
  const install = detect(files)?.install ?? '';
  expect([install.split(' && ').at(-1), install.includes('.warrant-venv')]).toEqual([command, true]);
});

const XUNIT = '<PackageReference Include="xunit.v3" />';
const PLATFORM = { 'global.json': '{"test":{"runner":"Microsoft.Testing.Platform"}}' };

test.each<[Texts, RegExp, boolean]>([
  [{ 'pom.xml': '', mvnw: '' }, /^\.\/mvnw -B test$/, true],
  [{ 'build.gradle.kts': '' }, /^gradle .*cleanTest test/, true],
  [{ ...manifest('echo "Error: no test specified"'), 'go.mod': '' }, /^go test -json -count=1/, true],
  [{ 'Cargo.toml': '', '.github/workflows/ci.yml': 'run: cargo nextest run' }, /^cargo nextest run/, true],
  [{ 'Cargo.toml': '' }, /^cargo test$/, false],
  [{ 'My App.sln': '', 't/T.csproj': XUNIT }, /^dotnet test 'My App.sln' --no-restore --logger trx$/, true],
  [{ 't/T.csproj': `${XUNIT} coverlet.collector` }, /^dotnet test t\/T.csproj .* --collect/, true],
  [{ 'A.slnx': '', 't/T.csproj': XUNIT, ...PLATFORM }, /--solution A.slnx .*--report-xunit-trx$/, true],
  [{ 't/T.csproj': 'NUnit', ...PLATFORM }, /--project t\/T.csproj --no-restore$/, false],
  [{ 'a/A.csproj': XUNIT, 'b/B.csproj': XUNIT }, /^dotnet test/, false],
  [{ 'deno.json': '' }, /^deno test/, true],
  [{ 'phpunit.xml': '' }, /^vendor\/bin\/phpunit/, true],
  [{ '.rspec': '' }, /rspec$/, false],
  [{ 'package.json': '{', Makefile: 'test:\n' }, /^make test$/, false],
])('the test command of %j is %s, with a report or else with advice', (files, run, hasReport) => {
  const found = detect(files);
  expect(found?.test.run).toMatch(run);
  expect([Boolean(found?.test.report), Boolean(found?.advice)]).toEqual([hasReport, !hasReport]);
});

test.each<[Texts, object]>([
  [{ ...manifest('vitest'), '.nvmrc': '22' }, { 'node-version-file': '.nvmrc' }],
  [manifest('vitest', { engines: { node: '22' } }), { 'node-version-file': 'package.json' }],
  [{ 'pytest.ini': '', '.python-version': '3.12' }, { 'python-version-file': '.python-version' }],
  [{ 'pom.xml': '<maven.compiler.release>17</maven.compiler.release>' }, { 'java-version': '17' }],
  [{ gradlew: '', '.github/workflows/ci.yml': "java-version: '11'" }, { 'java-version': '11' }],
  [
    { 'T.csproj': `<TargetFrameworks>net8.0;net10.0</TargetFrameworks>${XUNIT}` },
    { 'dotnet-version': '8.0.x\n10.0.x' },
  ],
])("the language's version is the one that %j asks for", (files, inputs) => {
  expect(detect(files)?.toolchain?.[0]).toMatchObject({ with: inputs });
});
