import path from 'node:path';
import { filesIn } from '../../../support/example.ts';
import { PROJECT } from '../../../support/repo.ts';

export const [POLICY, GATE, RELAY, SCHEDULE, CI_PATH] = [
  '.github/warrant.yml',
  '.github/workflows/warrant.yml',
  '.github/workflows/warrant-review-relay.yml',
  '.github/workflows/warrant-schedule.yml',
  '.github/workflows/ci.yml',
] as const;

const earlier = filesIn(path.join(PROJECT, 'test/fixtures/single-workflow'));

/** What a released `init` wrote: the schedule is one of the gate's triggers. */
export const SINGLE_WORKFLOW = {
  [GATE]: earlier['warrant.yml'] as string,
  [RELAY]: earlier['warrant-review-relay.yml'] as string,
};
