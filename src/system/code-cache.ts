// Compiling a bundle takes a third of a short command's time, and Node 20 has no compile cache of its own.
import { createHash } from 'node:crypto';
import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

const CHECKSUM_BYTES = 32;

/** V8 refuses code from another version or other flags, but looks at neither the source's content nor the code's. */
function checksum(source: Buffer, code: Buffer): Buffer {
  const engine = [process.version, process.arch, ...process.execArgv, process.env.NODE_OPTIONS].join(' ');
  return createHash('sha256').update(engine).update(source).update(code).digest();
}

function savedCode(cacheFile: string, source: Buffer): Buffer | undefined {
  try {
    const saved = readFileSync(cacheFile);
    const code = saved.subarray(CHECKSUM_BYTES);
    return checksum(source, code).equals(saved.subarray(0, CHECKSUM_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Every function is compiled, so that the cache does not depend on what the first run happened to call. */
function compileAndSave(cacheFile: string, source: Buffer, compile: () => Script): Script | null {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    mkdirSync(dirname(cacheFile), { recursive: true });
    accessSync(dirname(cacheFile), constants.W_OK);
    const { setFlagsFromString } = createRequire(cacheFile)('node:v8') as typeof import('node:v8');
    setFlagsFromString('--no-lazy');
    const script = compile();
    setFlagsFromString('--lazy');
    const code = script.createCachedData();
    try {
      writeFileSync(draft, Buffer.concat([checksum(source, code), code]));
      renameSync(draft, cacheFile);
    } finally {
      rmSync(draft, { force: true });
    }
    return script;
  } catch {
    return null;
  }
}

/**
 * A CommonJS bundle as a function of `require`. The cache is code, so it must lie where only those can write who could
 * change the bundle too. One that is stale, damaged or cannot be written costs time and nothing else.
 */
export function compileWithCache(bundle: string, cacheFile: string | null): (load: NodeJS.Require) => unknown {
  const source = readFileSync(bundle);
  const compile = (cachedData?: Buffer): Script =>
    new Script(`(function (require) {${source}\n})`, { filename: bundle, cachedData });
  if (cacheFile === null) return compile().runInThisContext();
  const code = savedCode(cacheFile, source);
  const script = code ? compile(code) : compileAndSave(cacheFile, source, compile);
  return (script ?? compile()).runInThisContext();
}
