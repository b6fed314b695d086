import type { VerificationStep } from '../../../generated/policy.ts';
import type { ToolchainStep } from './toolchain.ts';

/** What a runner may look at to find its tests. */
export interface Checkout {
  paths: readonly string[];
  /** A file's text; '' if there is none. */
  peek(path: string): string;
}

/** How a project's tests are run. */
export interface TestSetup {
  /** The runner's name, for people. */
  runner: string;
  /** Installs what the tests need. It must leave tracked files as they are. */
  install?: string;
  test: Pick<VerificationStep, 'run' | 'only' | 'report' | 'coverage'>;
  /** `.gitignore` lines for what the steps write, which would change the code under test. The report's is first. */
  ignores?: string[];
  /** What the steps need on GitHub's ubuntu-latest. */
  toolchain?: ToolchainStep[];
  /** What the project must add, in whole sentences. */
  advice?: string;
}

/** null where the project does not use this runner. */
export type Runner = (checkout: Checkout) => TestSetup | null;

export const JUNIT_REPORT = 'warrant-junit.xml';
export const LCOV_REPORT = 'warrant-coverage.info';

export function firstPresent({ paths }: Checkout, ...names: string[]): string | undefined {
  return names.find((name) => paths.includes(name));
}

export function stepsOf({ install, test }: TestSetup): VerificationStep[] {
  return [...(install ? [{ name: 'install', setup: true, run: install }] : []), { name: 'test', ...test }];
}

/** The parts that are there, as one command. */
export function commandOf(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
