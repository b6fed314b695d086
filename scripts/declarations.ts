import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { promisify } from 'node:util';

const RELATIVE_IMPORT = /(['"])(\.\.?\/[^'"]+)\.ts\1/g;

/** Writes the declarations that the library's entry reaches, and no others, into `folder`. */
export async function writeDeclarations(folder: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'warrant-types-'));
  try {
    const flags = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--rootDir', '.'];
    await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, '--outDir', scratch]);
    const reached = new Set(['index']);
    for (const module of reached) {
      const text = readFileSync(join(scratch, 'src', `${module}.d.ts`), 'utf8');
      for (const [, , path = ''] of text.matchAll(RELATIVE_IMPORT))
        reached.add(posix.join(posix.dirname(module), path));
      mkdirSync(dirname(join(folder, module)), { recursive: true });
      writeFileSync(join(folder, `${module}.d.ts`), text.replace(RELATIVE_IMPORT, '$1$2.js$1'));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
