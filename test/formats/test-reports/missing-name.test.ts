import { expect, test } from 'vitest';
import { missingNameIn } from '../../../src/formats/test-reports/missing-name.ts';

test.each([
  ['(0 , __vite_ssr_import_1__.isAdmin) is not a function', 'isAdmin'],
  ['\nTypeError: token.isAdmin is not a function\n    at Object.<anonymous>', 'isAdmin'],
  ['Clock is not a constructor', 'Clock'],
  ["Cannot find module '../src/wall-clock.js' imported from a.js", 'wall-clock'],
  ["AttributeError: module 'pk' has no attribute 'reset'", 'reset'],
  [`failed on setup with "ModuleNotFoundError: No module named 'pk.clock'"`, 'clock'],
  ["TypeError: price() got an unexpected keyword argument 'net'", 'net'],
  ["undefined method `admin' for nil", 'admin'],
  ['Error: Call to undefined method App\\User::isAdmin()', 'isAdmin'],
  ["expected [Function] to throw 'x is not a function'", undefined],
  ['AssertionError: 1 == 2\nx is not a function', undefined],
  ["Cannot read properties of undefined (reading 'name')", undefined],
])('%j lacks %s', (message, name) => {
  expect(missingNameIn(message)).toBe(name);
});
