import { setFailed, setOutput } from '@actions/core';
import { tokenTransport } from '../../sources/github/token-transport.ts';
import { runToEnd } from '../../system/run-to-end.ts';
import { readInputs, readJob } from './inputs.ts';
import { describeError } from './job.ts';
import { runAction } from './run.ts';

runToEnd(async () => {
  try {
    if (readJob() === 'witness') return await (await import('./witness/run.ts')).runWitness(process.env);
    const inputs = readInputs(process.env);
    await runAction(inputs, tokenTransport(inputs.token, inputs.apiUrl), process.env);
  } catch (error) {
    setOutput('conclusion', 'error');
    setFailed(describeError(error));
  }
});
