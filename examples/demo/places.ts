import { join } from 'node:path';

export const EXAMPLE = join(import.meta.dirname, '../token-expiry');
export const CLI = join(import.meta.dirname, '../../dist/cli.js');
