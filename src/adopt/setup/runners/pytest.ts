import { parse } from 'smol-toml';
import { shellWord, unique } from '../../../core/text/words.ts';
import { type Fields, fieldsOf } from '../workflows.ts';
import { type Checkout, commandOf, firstPresent, JUNIT_REPORT, LCOV_REPORT, type TestSetup } from './runner.ts';
import { action, type ToolchainStep } from './toolchain.ts';

/** An environment of its own in each tree: an editable install then points at that tree, and the user's stays as it is. */
const VENV = '.warrant-venv';
const ACTIVATE = `. ${VENV}/bin/activate`;
const NEW_VENV = `python3 -m venv ${VENV} && ${ACTIVATE}`;
const SETTINGS = ['pytest.ini', '.pytest.ini', 'pytest.toml', 'conftest.py', 'tests/conftest.py'];
const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini'];
const REQUIREMENTS = /^((tests?\/)?[\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.txt$/;
/** setup.py is a program, so its extras are known only by their usual names. */
const USUAL_EXTRA = /(?:^\s*|["'])(tests?|testing|dev)["']?\s*[:=]/gm;

interface PythonInstall {
  command: string;
  tools: ToolchainStep[];
}

function readPyproject({ peek }: Checkout): Fields {
  try {
    return parse(peek('pyproject.toml'));
  } catch {
    return {};
  }
}

/** The names of the lists of packages that have pytest. */
function holdingPytest(lists: unknown): string[] {
  return Object.entries(fieldsOf(lists)).flatMap(([name, list]) => (/"pytest/.test(JSON.stringify(list)) ? name : []));
}

function each(option: string, values: string[]): string[] {
  return values.map((value) => `${option} ${shellWord(value)}`);
}

function installation(checkout: Checkout, requirements: string[], covers: boolean): PythonInstall {
  const { peek } = checkout;
  const pyproject = readPyproject(checkout);
  const extras = holdingPytest(fieldsOf(pyproject.project)['optional-dependencies']);
  const groups = holdingPytest(pyproject['dependency-groups']);
  if (firstPresent(checkout, 'uv.lock')) {
    const sync = `UV_PROJECT_ENVIRONMENT=${VENV} uv sync --frozen`;
    const command = commandOf(sync, ...each('--extra', extras), ...each('--group', groups));
    return { command, tools: [action('astral-sh/setup-uv')] };
  }
  if (firstPresent(checkout, 'poetry.lock') || fieldsOf(pyproject.tool).poetry) {
    const optional = holdingPytest(fieldsOf(fieldsOf(pyproject.tool).poetry).group);
    const command = commandOf(
      `${NEW_VENV} && poetry install`,
      ...each('--extras', extras),
      ...each('--with', optional),
    );
    return { command, tools: [{ run: 'pipx install poetry' }] };
  }
  const usual = [...`${peek('setup.py')}\n${peek('setup.cfg')}`.matchAll(USUAL_EXTRA)].map(([, name = '']) => name);
  const wanted = unique([...extras, ...usual]);
  const isPackage = firstPresent(checkout, 'setup.py') || pyproject.project || pyproject['build-system'];
  const command = commandOf(
    `${NEW_VENV} &&`,
    groups.length > 0 && "pip install -q 'pip>=25.1' &&",
    'pip install -q',
    ...each('-e', isPackage ? [wanted.length > 0 ? `.[${wanted.join(',')}]` : '.'] : []),
    ...each('--group', groups),
    ...each('-r', requirements),
    covers ? 'pytest pytest-cov' : 'pytest',
  );
  return { command, tools: [] };
}

function python(checkout: Checkout): ToolchainStep {
  const file = checkout.peek('pyproject.toml').includes('requires-python') ? 'pyproject.toml' : undefined;
  const versionFile = firstPresent(checkout, '.python-version') ?? file;
  return action(
    'actions/setup-python',
    versionFile ? { 'python-version-file': versionFile } : { 'python-version': '3.x' },
  );
}

export function pytest(checkout: Checkout): TestSetup | null {
  const { paths, peek } = checkout;
  const requirements = paths.filter(
    (path) => path === 'requirements.txt' || (REQUIREMENTS.test(path) && peek(path).includes('pytest')),
  );
  const declared = [...MANIFESTS, ...requirements].map(peek).join('\n');
  if (!firstPresent(checkout, ...SETTINGS) && !declared.includes('pytest')) return null;
  const lockFile = firstPresent(checkout, 'uv.lock', 'poetry.lock');
  const covers = /pytest[-_]cov\b/.test(lockFile ? peek(lockFile) : declared);
  const { command, tools } = installation(checkout, requirements, covers);
  // `--maxfail=0` undoes the project's `-x`. Only the family xunit1 names each test's file.
  const run = `${ACTIVATE} && python -m pytest --continue-on-collection-errors --maxfail=0 -o junit_family=xunit1 --junitxml=${JUNIT_REPORT}`;
  return {
    runner: 'pytest',
    install: command,
    test: {
      run: commandOf(run, covers && `--cov --cov-report=lcov:${LCOV_REPORT} --cov-fail-under=0`),
      only: `${run} {files}`,
      report: JUNIT_REPORT,
      coverage: covers ? LCOV_REPORT : undefined,
    },
    ignores: [
      `/${JUNIT_REPORT}`,
      `/${VENV}/`,
      '__pycache__/',
      '*.egg-info/',
      ...(covers ? [`/${LCOV_REPORT}`, '.coverage'] : []),
    ],
    toolchain: [python(checkout), ...tools],
  };
}
