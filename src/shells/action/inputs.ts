import { readFileSync } from 'node:fs';
import { getInput, setSecret } from '@actions/core';
import type { Payload } from '../../bot/targets.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { listOf } from '../../core/text/words.ts';
import type { OwnJob } from '../../sources/github/own-checks.ts';

export interface ActionInputs {
  token: string;
  gates: 'all' | 'files';
  comment: boolean;
  failJob: boolean;
  retryMinutes: number;
  /** Empty when there is none. */
  sealKey: string;
  repository: string;
  apiUrl: string;
  event: string;
  payload: Payload;
  ownJob: OwnJob;
}

/** The first value is the default. */
function choice<Value extends string>(name: string, values: [Value, ...Value[]]): Value {
  const given = getInput(name).toLowerCase() || values[0];
  const value = values.find((each) => each === given);
  if (value) return value;
  throw new WarrantError({
    cause: `The input \`${name}\` is "${given}".`,
    fix: `Set it to ${listOf(values, 5, 'or')}.`,
  });
}

function minutes(name: string, usual: number): number {
  const given = getInput(name) || String(usual);
  if (/^\d{1,3}(\.\d+)?$/.test(given)) return Number(given);
  throw new WarrantError({ cause: `The input \`${name}\` is "${given}".`, fix: 'Set it to a number of minutes.' });
}

export function readPayload(path: string | undefined): Payload {
  try {
    return { ...JSON.parse(readFileSync(path ?? '', 'utf8')) };
  } catch {
    throw new WarrantError({
      cause: "The event's payload (GITHUB_EVENT_PATH) cannot be read.",
      fix: 'Run this as a step of a GitHub workflow.',
    });
  }
}

/** The runner masks by the line, and by itself only what came from `secrets`. */
function secretInput(name: string): string {
  const value = getInput(name);
  for (const line of value.split('\n')) if (line.trim()) setSecret(line.trim());
  return value;
}

export function readJob(): 'gate' | 'witness' {
  return choice('job', ['gate', 'witness']);
}

export function readInputs(env: NodeJS.ProcessEnv): ActionInputs {
  const sealKey = secretInput('seal-key');
  const token = getInput('github-token');
  if (!token)
    throw new WarrantError({
      cause: 'The input `github-token` is empty.',
      fix: "Leave it out to use the workflow's token.",
    });
  return {
    token,
    gates: choice('gates', ['all', 'files']),
    comment: choice('comment', ['true', 'false']) === 'true',
    failJob: choice('fail-job', ['true', 'false']) === 'true',
    retryMinutes: minutes('retry-minutes', 5),
    sealKey,
    repository: env.GITHUB_REPOSITORY ?? '',
    apiUrl: env.GITHUB_API_URL ?? 'https://api.github.com',
    event: env.GITHUB_EVENT_NAME ?? '',
    payload: readPayload(env.GITHUB_EVENT_PATH),
    ownJob: { workflow: env.GITHUB_WORKFLOW ?? '', job: env.GITHUB_JOB ?? '' },
  };
}
