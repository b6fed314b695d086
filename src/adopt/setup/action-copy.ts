import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACTION_FOLDER } from '../../core/model/policy.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { ACTION_MANIFEST, LICENCE } from '../../generated/setup-files.ts';
import { VERSION } from '../../generated/version.ts';
import { sha256 } from '../../system/hash.ts';
import { FORMATTERS, unformattedYaml } from './formatters.ts';

/** No formatter or linter knows the bundle's extension, so none opens it. Node's `require` takes it for CommonJS. */
const BUNDLE_NAME = 'index.vendored';
const [MANIFEST, LOADER] = [`${ACTION_FOLDER}/action.yml`, `${ACTION_FOLDER}/index.cjs`];
const BUNDLE = `${ACTION_FOLDER}/${BUNDLE_NAME}`;
const STAMP = /^# Copied by warrant init (\S+), (sha256:\w+)\n/;

// ESLint warns of a directive that silences nothing, so the first line gives it something. Prettier would take the
// semicolon off a bare statement that it ignores.
const LOADER_TEXT = `/* eslint no-restricted-globals: [error, require] */
/* eslint-disable */
// biome-ignore-all format: written by warrant init
// prettier-ignore
{ const bundle = "./${BUNDLE_NAME}"; require(bundle); }
`;

function fingerprint(...files: string[]): string {
  return sha256(files.join(''));
}

function shipped(distFolder: string, name: string): string {
  try {
    return readFileSync(join(distFolder, name), 'utf8');
  } catch {
    const fix = 'Install Warrant again, or name a hosted copy of the Action with --action OWNER/REPO@REF.';
    throw new WarrantError({ cause: `This installation lacks dist/${name}.`, fix });
  }
}

/** The Action as files for a repository. Its start ends in .cjs, since the nearest package.json is not ours. */
export function actionFiles(distFolder: string): Record<string, string> {
  const bundle = shipped(distFolder, 'action.js');
  const manifest = unformattedYaml(ACTION_MANIFEST.replace(/^( +main:) .*$/m, '$1 index.cjs'), FORMATTERS);
  return {
    [MANIFEST]: `# Copied by warrant init ${VERSION}, ${fingerprint(manifest, LOADER_TEXT, bundle)}\n${manifest}`,
    [LOADER]: LOADER_TEXT,
    [BUNDLE]: bundle,
    [`${ACTION_FOLDER}/LICENSES.txt`]: `${LICENCE}\n${shipped(distFolder, 'LICENSES.txt')}`,
    [`${ACTION_FOLDER}/.gitattributes`]: 'index.* linguist-generated\nLICENSES.txt linguist-generated\n',
  };
}

/** Why the repository's copy must stay as it is; null if it may be replaced. */
export function reasonToKeepCopy(peek: (path: string) => string): string | null {
  const [manifest, code] = [peek(MANIFEST), peek(LOADER) + peek(BUNDLE)];
  if (!manifest && !code) return null;
  const [stamp = '', version = '', hash] = STAMP.exec(manifest) ?? [];
  if (hash !== fingerprint(manifest.slice(stamp.length), code)) return 'it was edited; delete it to get a fresh copy';
  return version.localeCompare(VERSION, 'en', { numeric: true }) > 0 ? `it is from a newer Warrant, ${version}` : null;
}
