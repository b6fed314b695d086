import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { baseName } from '../../core/model/files.ts';
import { COPY_FILES } from '../../core/model/own-files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { ACTION_MANIFEST, LICENCE } from '../../generated/setup-files.ts';
import { VERSION } from '../../generated/version.ts';
import { sha256 } from '../../system/hash.ts';
import { FORMATTERS, unformattedYaml } from './formatters.ts';
import { isNewer } from './versions.ts';

const { manifest: MANIFEST, loader: LOADER, bundle: BUNDLE } = COPY_FILES;
const STAMP = /^# Copied by warrant init (\S+), (sha256:\w+)\n/;
/** The first release kept the bundle in the loader's file. */
const FIRST_OPENING = '/* eslint-disable */';

// ESLint warns of a directive that silences nothing, so the first line gives it something. Prettier would take the
// semicolon off a bare statement that it ignores.
const LOADER_TEXT = `/* eslint no-restricted-globals: [error, require] */
/* eslint-disable */
// biome-ignore-all format: written by warrant init
// prettier-ignore
{ const bundle = "./${baseName(BUNDLE)}"; require(bundle); }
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
    [COPY_FILES.licences]: `${LICENCE}\n${shipped(distFolder, 'LICENSES.txt')}`,
    [COPY_FILES.attributes]: 'index.* linguist-generated\nLICENSES.txt linguist-generated\n',
  };
}

export interface ActionCopy {
  /** null if its stamp is gone. */
  version: string | null;
  isEdited: boolean;
  /** From the first release, which refuses a policy that has `preset` or any other key of a later one. */
  isFirst: boolean;
}

/** null where there is none. */
export function readCopy(peek: (path: string) => string): ActionCopy | null {
  const [manifest, loader, bundle] = [peek(MANIFEST), peek(LOADER), peek(BUNDLE)];
  if (!manifest && !loader && !bundle) return null;
  const [stamp = '', version = null, hash] = STAMP.exec(manifest) ?? [];
  const isEdited = hash !== fingerprint(manifest.slice(stamp.length), loader, bundle);
  return { version, isEdited, isFirst: !bundle && loader.startsWith(FIRST_OPENING) };
}

/** Why the repository's copy must stay as it is; null if it may be replaced. */
export function reasonToKeepCopy(peek: (path: string) => string): string | null {
  const copy = readCopy(peek);
  if (copy?.isEdited) return 'it was edited; delete it to get a fresh copy';
  return copy?.version && isNewer(copy.version) ? `it is from a newer Warrant, ${copy.version}` : null;
}
