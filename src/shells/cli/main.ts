#!/usr/bin/env node
// dist/cli.js. The program is a file of its own, since Node caches only what it compiles after being asked to.
import nodeModule from 'node:module';
import { join } from 'node:path';
import { runToEnd } from '../../system/run-to-end.ts';

const BUILT_PROGRAM = './lib/cli.js';

// Node has this from 22.8 on. Cached code is run, so it lies in the installation and not in the shared temporary folder.
const { enableCompileCache } = nodeModule as { enableCompileCache?(folder: string): unknown };
enableCompileCache?.(join(__dirname, '../node_modules/.cache/warrant'));

runToEnd(async () => {
  const { runProgram }: typeof import('./program.ts') = await import(BUILT_PROGRAM);
  await runProgram();
});
