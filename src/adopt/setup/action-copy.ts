import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WarrantError } from '../../core/model/problem.ts';
import { ACTION_MANIFEST, LICENCE } from '../../generated/setup-files.ts';
import { VERSION } from '../../generated/version.ts';
import { sha256 } from '../../system/hash.ts';

export const ACTION_FOLDER = '.github/warrant/action';

const [MANIFEST, BUNDLE] = [`${ACTION_FOLDER}/action.yml`, `${ACTION_FOLDER}/index.cjs`];
const STAMP = /^# Copied by warrant init (\S+), (sha256:\w+)\n/;

function fingerprint(manifest: string, bundle: string): string {
  return sha256(manifest + bundle);
}

function shipped(distFolder: string, name: string): string {
  try {
    return readFileSync(join(distFolder, name), 'utf8');
  } catch {
    const fix = 'Install Warrant again, or name a hosted copy of the Action with --action OWNER/REPO@REF.';
    throw new WarrantError({ cause: `This installation lacks dist/${name}.`, fix });
  }
}

/** The Action as files for a repository. The bundle ends in .cjs, since the nearest package.json is not ours. */
export function actionFiles(distFolder: string): Record<string, string> {
  const bundle = `/* eslint-disable */\n${shipped(distFolder, 'action.js')}`;
  const manifest = ACTION_MANIFEST.replace(/^( +main:) .*$/m, '$1 index.cjs');
  return {
    [MANIFEST]: `# Copied by warrant init ${VERSION}, ${fingerprint(manifest, bundle)}\n${manifest}`,
    [BUNDLE]: bundle,
    [`${ACTION_FOLDER}/LICENSES.txt`]: `${LICENCE}\n${shipped(distFolder, 'LICENSES.txt')}`,
    [`${ACTION_FOLDER}/.gitattributes`]: 'index.cjs linguist-generated\nLICENSES.txt linguist-generated\n',
  };
}

/** Why the repository's copy must stay as it is; null if it may be replaced. */
export function reasonToKeepCopy(peek: (path: string) => string): string | null {
  const [manifest, bundle] = [peek(MANIFEST), peek(BUNDLE)];
  if (!manifest && !bundle) return null;
  const [stamp = '', version = '', hash] = STAMP.exec(manifest) ?? [];
  if (hash !== fingerprint(manifest.slice(stamp.length), bundle)) return 'it was edited; delete it to get a fresh copy';
  return version.localeCompare(VERSION, 'en', { numeric: true }) > 0 ? `it is from a newer Warrant, ${version}` : null;
}
