import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import picomatch from 'picomatch';
import { parse } from 'yaml';
import { PROJECT_ROOT } from '../project.ts';

type Filters = { types?: string[]; branches?: string[] } | null;

/** When GitHub starts the one job of a workflow: by its triggers, then by its `if` in GitHub's own evaluator. */
export function workflowFrom(text: string) {
  const { name, on, jobs }: { name: string; on: Record<string, Filters>; jobs: { if?: string }[] } = parse(text);
  const condition = Object.values(jobs)[0]?.if ?? 'true';
  const expression = new Parser(new Lexer(`!!(${condition})`).lex().tokens, ['github'], []).parse();

  function listensTo(event: string, payload: any): boolean {
    if (!(event in on)) return false;
    const { types, branches } = on[event] ?? {};
    if (!branches) return types?.includes(payload.action) ?? true;
    const branch = /^refs\/heads\/(.+)/.exec(payload.ref)?.[1];
    return branch !== undefined && picomatch.isMatch(branch, branches);
  }

  /** `sha` is the tip of the default branch. */
  function holds(event: string, payload: any, sha?: string): boolean {
    const github = { event_name: event, event: payload, repository: payload.repository?.full_name, sha };
    const context = JSON.parse(JSON.stringify({ github }), data.reviver);
    return new Evaluator(expression, context).evaluate().coerceString() === 'true';
  }

  const startsJob = (event: string, payload: any, sha?: string) =>
    listensTo(event, payload) && holds(event, payload, sha);
  return { name, on, condition, listensTo, holds, startsJob };
}

export function workflowFile(path: string) {
  return workflowFrom(readFileSync(resolve(PROJECT_ROOT, path), 'utf8'));
}
