import { Option } from 'commander';

export const DEFAULT_BASE = "(default: origin/HEAD, main, then master; origin's before a local one)";

export function formatOption(formats: string[] = ['text', 'json']): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}
