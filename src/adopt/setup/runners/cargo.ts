import { type Checkout, firstPresent, type TestSetup } from './runner.ts';
import { action } from './toolchain.ts';

const SETTINGS = '.config/nextest.toml';
/** Nextest writes a report only if its settings ask for one. It lays the project's own over this file. */
const OWN_SETTINGS = 'target/warrant-nextest.toml';

function usesNextest({ paths, peek }: Checkout): boolean {
  const scripts = paths.filter((path) => /^(\.github\/workflows\/.*|Makefile|justfile)$/i.test(path));
  return paths.includes(SETTINGS) || scripts.some((path) => peek(path).includes('nextest'));
}

/** It has no `only`, since most of Rust's tests share a file with their code. */
export function cargo(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, 'Cargo.toml')) return null;
  if (!usesNextest(checkout)) {
    const advice = `\`cargo test\` writes no report. Install cargo-nextest, and add an empty ${SETTINGS}.`;
    return { runner: 'Cargo', test: { run: 'cargo test' }, advice };
  }
  const hasLock = firstPresent(checkout, 'Cargo.lock');
  const settings = `mkdir -p target && echo 'profile.warrant.junit.path = "junit.xml"' > ${OWN_SETTINGS}`;
  return {
    runner: 'cargo-nextest',
    install: `cargo fetch${hasLock ? ' --locked' : ''} && ${settings}`,
    test: {
      run: `cargo nextest run --workspace --no-fail-fast --tool-config-file "warrant:$PWD/${OWN_SETTINGS}" --profile warrant`,
      report: 'target/nextest/warrant/junit.xml',
    },
    ignores: ['/target/', ...(hasLock ? [] : ['/Cargo.lock'])],
    toolchain: [action('taiki-e/install-action', { tool: 'cargo-nextest' })],
  };
}
