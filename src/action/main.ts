import { setFailed, setOutput } from '@actions/core';
import { getOctokit } from '@actions/github';
import { octokitTransport } from '../github/transport.ts';
import { readInputs } from './inputs.ts';
import { describeError } from './job.ts';
import { runAction } from './run.ts';

try {
  const inputs = readInputs(process.env);
  await runAction(inputs, octokitTransport(getOctokit(inputs.token, { baseUrl: inputs.apiUrl })), process.env);
} catch (error) {
  setOutput('conclusion', 'error');
  setFailed(describeError(error));
}
