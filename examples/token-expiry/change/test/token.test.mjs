import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accepts, issue } from '../src/token.mjs';

const MINUTE = 60 * 1000;

test('TASK-0042 AC-1: a token is refused after an hour', () => {
  assert.equal(accepts(issue('reviewer-a', 0), 60 * MINUTE), false);
});

test('accepts a fresh token', () => {
  assert.equal(accepts(issue('reviewer-a', 0), 59 * MINUTE), true);
});
