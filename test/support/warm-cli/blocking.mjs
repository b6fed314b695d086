import { runAsWorker } from 'synckit';
import { runCli } from './client.mjs';

runAsWorker(runCli);
