import { cargo } from './cargo.ts';
import { dotnet } from './dotnet.ts';
import { go } from './go.ts';
import { gradle, maven } from './java.ts';
import { packageScript } from './javascript/package-script.ts';
import { deno, make, phpunit, rspec } from './others.ts';
import { pytest } from './pytest.ts';
import type { Checkout, Runner, TestSetup } from './runner.ts';

/** The first that finds tests is taken. */
const RUNNERS: Runner[] = [packageScript, pytest, maven, gradle, deno, phpunit, go, cargo, dotnet, rspec, make];

export function detectTests(checkout: Checkout): TestSetup | null {
  return RUNNERS.reduce<TestSetup | null>((found, runner) => found ?? runner(checkout), null);
}
