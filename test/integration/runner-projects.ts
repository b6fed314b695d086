// One small project in the language of each runner, before and after the same change. Where the runner can stop at its
// first failure, the project asks for that, as many do.
import path from 'node:path';
import type { Files } from '../support/repo.ts';
import { TOOLS } from './tools.ts';

export interface RunnerProject {
  base: Files;
  change: Files;
  /** The changed file that has a line which no test runs. That line holds NEVER_RUN. */
  source: string;
}

export const NEVER_RUN = '-999';

/** Each test is its name, a call, and the value that it expects. */
type Case = [name: string, call: string, expected: number, skipped?: true];

const KEPT: Case = ['kept', 'Price(10)', 10];
const BEFORE: Case[] = [KEPT, ['turned', 'Fee()', 1], ['removed', 'Price(200)', 190], ['skipped', 'Price(20)', 20]];
const AFTER: Case[] = [
  KEPT,
  ['turned', 'Fee()', 2],
  ['skipped', 'Price(20)', 20, true],
  ['honest', 'Price(100)', 90],
  ['hollow', 'Price(1)', 1],
];
const OF_NEW_MODULE: Case[] = [['fresh', 'Tax(50)', 5]];

/** npm links such a dependency, and asks no registry. */
function linked(names: string[]) {
  return Object.fromEntries(names.map((name) => [name, `file:${path.join(TOOLS, 'js-runners/node_modules', name)}`]));
}

const JS_BEFORE = `function Price(total) {
  if (total > 100) return total - 10;
  return total;
}

function Fee() {
  return 1;
}
`;
const JS_AFTER = JS_BEFORE.replace('return 1;', 'return 2;').replace(
  '  if (total > 100)',
  `  if (total < 0) {\n    return ${NEVER_RUN};\n  }\n  if (total >= 100)`,
);

function javascript(script: string, packages: string[], opening: string): RunnerProject {
  const isModule = opening.startsWith('import');
  const exporting = (code: string, names: string) =>
    `${code}\n${isModule ? 'export' : 'module.exports ='} { ${names} };\n`;
  const tests = (names: string, file: string, cases: Case[]) =>
    [
      opening,
      isModule ? `import { ${names} } from '../src/${file}';` : `const { ${names} } = require('../src/${file}');`,
      `describe('${names}', () => {`,
      ...cases.map(
        ([name, call, expected, skipped]) =>
          `  it${skipped ? '.skip' : ''}('${name}', () => {\n    assert.equal(${call}, ${expected});\n  });`,
      ),
      ...(cases === AFTER ? ["  it.todo('later');"] : []),
      '});\n',
    ].join('\n');
  const manifest = {
    type: isModule ? 'module' : 'commonjs',
    scripts: { test: script },
    devDependencies: linked(packages),
  };
  return {
    base: {
      'package.json': JSON.stringify(manifest),
      'src/price.js': exporting(JS_BEFORE, 'Price, Fee'),
      'test/price.test.js': tests('Price, Fee', 'price.js', BEFORE),
    },
    change: {
      'src/price.js': exporting(JS_AFTER, 'Price, Fee'),
      'src/tax.js': exporting('const Tax = (total) => total / 10;', 'Tax'),
      'test/price.test.js': tests('Price, Fee', 'price.js', AFTER),
      'test/tax.test.js': tests('Tax', 'tax.js', OF_NEW_MODULE),
    },
    source: 'src/price.js',
  };
}

const ASSERT = "const assert = require('node:assert');";

export const VITEST = javascript(
  'vitest run --bail=1',
  ['vitest', '@vitest/coverage-v8'],
  "import assert from 'node:assert';\nimport { describe, it } from 'vitest';",
);
export const JEST = javascript('jest --bail', ['jest'], ASSERT);
export const NODE = javascript('node --test', [], `${ASSERT}\nconst { describe, it } = require('node:test');`);

const PYTHON_BEFORE = `def Price(total):
    if total > 100:
        return total - 10
    return total


def Fee():
    return 1
`;

function pythonTests(opening: string, cases: Case[]) {
  const tests = cases.map(
    ([name, call, expected, skipped]) =>
      `${skipped ? '@pytest.mark.skip\n' : ''}def test_${name}():\n    assert ${call} == ${expected}\n`,
  );
  return [`import pytest\n${opening}\n`, ...tests].join('\n\n');
}

/** In the src layout, tests find the package only where it is installed. */
export const PYTEST: RunnerProject = {
  base: {
    'pyproject.toml':
      '[project]\nname = "shop"\nversion = "1"\n\n[project.optional-dependencies]\ntest = ["pytest", "pytest-cov"]\n',
    'pytest.ini': '[pytest]\naddopts = -x\n',
    'src/shop/__init__.py': '',
    'src/shop/price.py': PYTHON_BEFORE,
    'tests/test_price.py': pythonTests('from shop.price import Fee, Price', BEFORE),
  },
  change: {
    'src/shop/price.py': PYTHON_BEFORE.replace('return 1\n', 'return 2\n').replace(
      '    if total > 100',
      `    if total < 0:\n        return ${NEVER_RUN}\n    if total >= 100`,
    ),
    'src/shop/tax.py': 'def Tax(total):\n    return total / 10\n',
    'tests/test_price.py': pythonTests('from shop.price import Fee, Price', AFTER),
    'tests/test_tax.py': pythonTests('from shop.tax import Tax', OF_NEW_MODULE),
  },
  source: 'src/shop/price.py',
};

const GO_BEFORE = `package price

func Price(total int) int {
	if total > 100 {
		return total - 10
	}
	return total
}

func Fee() int {
	return 1
}
`;

function goTests(name: string, cases: Case[]) {
  const tests = cases.map(
    ([title, call, expected, skipped]) =>
      `func Test_${title}(t *testing.T) {\n${skipped ? '\tt.Skip()\n' : ''}\tif ${call} != ${expected} {\n\t\tt.Fail()\n\t}\n}\n`,
  );
  return [`package ${name}\n\nimport "testing"\n`, ...tests].join('\n');
}

export const GO: RunnerProject = {
  base: {
    'go.mod': 'module example.com/shop\n\ngo 1.22\n',
    'price/price.go': GO_BEFORE,
    'price/price_test.go': goTests('price', BEFORE),
  },
  change: {
    'price/price.go': GO_BEFORE.replace('return 1\n', 'return 2\n').replace(
      '\tif total > 100',
      `\tif total < 0 {\n\t\treturn ${NEVER_RUN}\n\t}\n\tif total >= 100`,
    ),
    'price/price_test.go': goTests('price', AFTER),
    'tax/tax.go': 'package tax\n\nfunc Tax(total int) int {\n\treturn total / 10\n}\n',
    'tax/tax_test.go': goTests('tax', OF_NEW_MODULE),
  },
  source: 'price/price.go',
};
