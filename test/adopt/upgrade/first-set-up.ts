// A repository as `warrant init --enforce` of release 1a8fc03 left it. Only its bundle is a stand-in.
import path from 'node:path';
import { sha256 } from '../../../src/system/hash.ts';
import { filesIn } from '../../support/example.ts';
import { PROJECT } from '../../support/repo.ts';
import { CI } from '../setup/checkout.ts';
import { CI_PATH, GATE, POLICY, RELAY } from '../setup/workflows/files.ts';

export const recorded = filesIn(path.join(PROJECT, 'test/fixtures/first-set-up')) as Record<string, any>;
export const [COPY, AGENTS] = ['.github/warrant/action', 'AGENTS.md'];

/** What the release was run on. */
export const BEFORE_INIT = { [CI_PATH]: CI, 'package.json': '{"scripts":{"test":"node --test"}}\n' };

export const AS_RECORDED: Record<string, string> = {
  [POLICY]: recorded['policy.yml'],
  [GATE]: recorded['gate.yml'],
  [RELAY]: recorded['relay.yml'],
  [AGENTS]: recorded['agents.md'],
  [`${COPY}/.gitattributes`]: recorded['attributes.txt'],
};

const BUNDLE = '/* eslint-disable */\nconsole.log("0.1.0");\n';
const [, stamp, manifest] = /^(.*)sha256:\w+\n(.*)$/s.exec(recorded['manifest.yml']) as string[];

export const FIRST_SET_UP: Record<string, string> = {
  ...BEFORE_INIT,
  ...AS_RECORDED,
  [`${COPY}/index.cjs`]: BUNDLE,
  [`${COPY}/action.yml`]: `${stamp}${sha256(manifest + BUNDLE)}\n${manifest}`,
};

/** The command and the comment that `upgrade` printed. */
export function stepsIn(stdout: string) {
  const lines = stdout.split('\n').map((line) => line.trim());
  return {
    command: lines.find((line) => line.startsWith('git ')) as string,
    comment: lines.filter((line) => line.startsWith('/warrant')).join('\n'),
  };
}
