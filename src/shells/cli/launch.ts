#!/usr/bin/env node
// dist/cli.js, a CommonJS file. It loads as little as it can before it hands over.
import { join } from 'node:path';
import { compileWithCache } from '../../system/code-cache.ts';
import { QUICK_COMMANDS } from './quick-commands.ts';

const command = QUICK_COMMANDS.find((name) => name === process.argv[2]);
if (command) {
  const cache = process.env.NODE_DISABLE_COMPILE_CACHE ? null : join(__dirname, '../.cache', command);
  compileWithCache(join(__dirname, `${command}.js`), cache)(require);
} else {
  const everyCommand = './lib/cli.js';
  import(everyCommand);
}
