import { expect, test } from 'vitest';
import { MODES } from '../../src/core/model/mode.ts';
import { type Status, statusWords, TONES } from '../../src/report/verdict/marks.ts';
import { Repo } from '../support/repo.ts';
import { page } from './manual.ts';

const { text, spans } = page('docs/concepts.md');

test('the concepts page defines every mode and status that a report can show', () => {
  const bold = [...text.matchAll(/\*\*(.+?)\*\*/g)].map(([, term]) => String(term).toLowerCase());
  const defined = [...bold, ...spans.map((span) => span.replace(/^[✓✗○·] /, ''))];
  const words = [...MODES, ...(Object.keys(TONES) as Status[]).map(statusWords)];
  expect(words.filter((word) => !defined.includes(word))).toEqual([]);
});

test('the concepts page gives each code the gate that a report gives it', () => {
  const repo = new Repo().write({ 'docs/working/T-1/plan.md': '## Goal\n\nTokens expire.\n' });
  const report = repo.warrant('check', '--format', 'html').stdout;
  const reported = new Set([...report.matchAll(/(\w+) \(([A-Z]-\d)\)/g)].map(([, gate, code]) => `${code} ${gate}`));
  const listed = [...text.matchAll(/^\| ([A-Z]-\d) \| `(\w+)`/gm)].map(([, code, gate]) => `${code} ${gate}`);
  expect(listed).toContain('C-3 plan_approval');
  expect(new Set(listed)).toEqual(reported);
});
