import { type Checkout, firstPresent, JUNIT_REPORT, type TestSetup } from './runner.ts';
import { action } from './toolchain.ts';

export function deno(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, 'deno.json')) return null;
  const run = `deno test --junit-path=${JUNIT_REPORT}`;
  return {
    runner: 'Deno',
    test: { run, only: `${run} {files}`, report: JUNIT_REPORT },
    ignores: [`/${JUNIT_REPORT}`],
    toolchain: [action('denoland/setup-deno')],
  };
}

/** GitHub's machine has PHP and Composer. */
export function phpunit(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, 'phpunit.xml', 'phpunit.xml.dist')) return null;
  return {
    runner: 'PHPUnit',
    install: 'composer install --no-interaction',
    test: { run: `vendor/bin/phpunit --log-junit ${JUNIT_REPORT}`, report: JUNIT_REPORT },
    ignores: [`/${JUNIT_REPORT}`, '/vendor/', ...(firstPresent(checkout, 'composer.lock') ? [] : ['/composer.lock'])],
  };
}

export function rspec(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, '.rspec')) return null;
  const advice = `Add the gem rspec_junit_formatter. Then add \`--format RspecJunitFormatter --out ${JUNIT_REPORT}\` to the step's command, and \`report: ${JUNIT_REPORT}\` to the step.`;
  return { runner: 'RSpec', test: { run: 'bundle exec rspec' }, advice };
}

export function make({ peek }: Checkout): TestSetup | null {
  if (!/^test ?:/m.test(peek('Makefile'))) return null;
  const advice = 'Have `make test` write a report, such as JUnit XML, and give its path as `report` in the step.';
  return { runner: 'Make', test: { run: 'make test' }, advice };
}
