// Tests and what belongs to them, by the habit of each language.

export const TEST_FILES: readonly string[] = [
  '**/{test,tests,__tests__}/**',
  '**/*.{test,spec}.*',
  '**/{*_test.*,test_*.py,*_spec.rb}',
  '**/*{Test,Tests}.{cs,java,kt,php,scala,swift}',
];

/** What lies among tests, and checks nothing by itself. */
export const NOT_TESTS: readonly string[] = [
  '**/{testdata,fixtures,__fixtures__,__snapshots__}/**',
  '**/*.{md,txt,snap,golden}',
  '**/{.gitkeep,.keep,.gitignore}',
];

/** They say which tests run, and how strictly. */
export const TEST_SETTINGS: readonly string[] = [
  '**/{vitest,jest,playwright,cypress,ava,karma}.{config,conf,workspace,setup}.*',
  '**/{.mocharc.*,.nycrc*,.c8rc*,setupTests.*}',
  '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,tox.ini,.coveragerc}',
  '**/{.rspec,phpunit.xml,phpunit.xml.dist,.config/nextest.toml,junit-platform.properties,testng.xml}',
  '**/{*.runsettings,xunit.runner.json}',
];

/** The default of `test_paths`. */
export const TEST_PATHS: readonly string[] = [
  ...TEST_FILES,
  '**/{testdata,fixtures,__fixtures__,__snapshots__,__mocks__}/**',
  '**/{*.snap,test.{js,cjs,mjs,ts},tests.py}',
  'spec/**',
  '**/*.{Test,Tests,UnitTests,IntegrationTests}/**',
  ...TEST_SETTINGS,
];
