import { takeCoverage } from 'node:v8';
import { afterAll } from 'vitest';

// Vitest ends a worker with a signal, which would lose its counts.
afterAll(() => takeCoverage());
