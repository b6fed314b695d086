import { shellWord } from '../../../core/text/words.ts';
import { type Checkout, commandOf, firstPresent, type TestSetup } from './runner.ts';
import { action } from './toolchain.ts';

const [PROJECT, SOLUTION] = [/\.(cs|fs|vb)proj$/, /\.slnx?$/];
const TESTS = /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit|TUnit/i;

function depthOf(path: string): number {
  return path.split('/').length;
}

function withVsTest(target: string, packages: string): TestSetup['test'] {
  const run = `dotnet test ${target} --no-restore --logger trx`;
  const covers = packages.includes('coverlet.collector');
  return {
    run: commandOf(run, covers && '--collect "XPlat Code Coverage"'),
    // A word alone matches a part of a test's full name, and so the class that is named after its file.
    only: `${run} --filter "$(echo {names} | tr , '|')"`,
    coverage: covers ? '**/TestResults/*/coverage.cobertura.xml' : undefined,
  };
}

/** Each framework has filters of its own there, so it has no `only`. */
function withTestingPlatform(target: string, packages: string): Pick<TestSetup, 'test' | 'advice'> {
  const run = `dotnet test ${SOLUTION.test(target.replace(/'$/, '')) ? '--solution' : '--project'} ${target} --no-restore`;
  if (/TrxReport|MSTest|TUnit/i.test(packages)) return { test: { run: `${run} --report-trx` } };
  if (/xunit\.v3/i.test(packages)) return { test: { run: `${run} --report-xunit-trx` } };
  return { test: { run }, advice: 'Add the package Microsoft.Testing.Extensions.TrxReport to each test project.' };
}

export function dotnet(checkout: Checkout): TestSetup | null {
  const { paths, peek } = checkout;
  const projects = paths.filter((path) => PROJECT.test(path));
  const shared = paths.filter((path) => /(^|\/)Directory\.Build\.(props|targets)$/.test(path));
  const packages = [...projects, ...shared].map(peek).join('\n');
  const [solution] = paths.filter((path) => SOLUTION.test(path)).sort((a, b) => depthOf(a) - depthOf(b));
  const testProjects = projects.filter((path) => TESTS.test(peek(path)));
  const file = solution ?? testProjects[0];
  if (!file || !TESTS.test(packages)) return null;
  const target = shellWord(file);
  if (!solution && testProjects.length > 1) {
    const advice = 'No solution holds all the test projects. Make one with `dotnet new sln` and `dotnet sln add`.';
    return { runner: '.NET', test: { run: `dotnet test ${target}` }, advice };
  }
  const { test, advice } = peek('global.json').includes('Microsoft.Testing.Platform')
    ? withTestingPlatform(target, packages)
    : { test: withVsTest(target, packages), advice: undefined };
  const versions = [...packages.matchAll(/[>;]net(\d+\.\d)/g)].map(([, version]) => `${version}.x`);
  const sdks = {
    ...(versions.length > 0 && { 'dotnet-version': [...new Set(versions)].join('\n') }),
    ...(firstPresent(checkout, 'global.json') && { 'global-json-file': 'global.json' }),
  };
  return {
    runner: '.NET',
    install: `dotnet restore ${target}`,
    test: { ...test, report: advice ? undefined : '**/TestResults/*.trx' },
    ignores: ['TestResults/', 'obj/', '**/bin/Debug/'],
    toolchain: Object.keys(sdks).length > 0 ? [action('actions/setup-dotnet', sdks)] : [],
    advice,
  };
}
