// What the witness's workflow has to say about a pull request.
import { WITNESS_ARTIFACT, type WitnessLacking, type WitnessReading } from '../../../core/model/witness.ts';
import type { Comparison } from '../earlier-heads.ts';
import { InconsistentReply, onRefusal } from '../errors.ts';
import { isNamedAfterWarrant } from '../own-checks.ts';
import { getPage } from '../paging.ts';
import { type Artifact, type ArtifactSource, readRecordOf } from './artifact.ts';
import { readEarlierRecord } from './earlier.ts';
import { notStarted, type RunQuestion, readWitnessRun, waitFor } from './runs.ts';

type RecordQuestion = RunQuestion & ArtifactSource;

interface HeadReading {
  reading: WitnessReading;
  /** No run on the head has ever finished. */
  isFirstWait?: boolean;
}

const FORBIDDEN: WitnessLacking = {
  state: 'refused',
  code: 'witness_unreadable',
  reason: "The token may not read the witness's runs and artifacts.",
  next: 'Give it `actions: read`, and check that GitHub Actions is enabled in this repository.',
  owner: 'brain',
};

/** Only to explain why a record that people can see does not count. It is never downloaded. */
async function strayRecord({ github, state, workflow }: RecordQuestion): Promise<WitnessLacking | null> {
  const others = state.suites.flatMap(({ status, workflowRun: run }) =>
    run && status === 'COMPLETED' && !isNamedAfterWarrant(run.workflow.name) ? run : [],
  );
  if (others.length === 0) return null;
  const { data } = await getPage<{ artifacts: Artifact[] }>(github, `~/actions/artifacts?name=${WITNESS_ARTIFACT}`, 1);
  const stray = others.find(({ url }) => data.artifacts.some((each) => url.endsWith(`/${each.workflow_run?.id}`)));
  if (!stray) return null;
  return {
    state: 'refused',
    code: 'witness_other_workflow',
    reason: `The only record on the head commit is from another workflow or event than this pull request's run of ${workflow}.`,
    next: "Push, so that this workflow runs. If the witness has moved, correct `witness.workflow` in the base's policy.",
    link: stray.url,
  };
}

async function readHead(question: RecordQuestion): Promise<HeadReading> {
  const { state, workflow } = question;
  const run = await readWitnessRun(question, state.headRefOid);
  if (!run) return { reading: (await strayRecord(question)) ?? notStarted(workflow), isFirstWait: true };
  // No later event would end a wait that rests on a list which lags.
  const suite = state.suites.find(({ databaseId }) => databaseId === run.check_suite_id);
  if (suite?.status === 'COMPLETED' && run.status === 'in_progress')
    throw new InconsistentReply("the witness's run has ended in one reply and not in another");
  const wait = waitFor(run);
  return {
    reading: { ...(wait ?? (await readRecordOf(question, run))), link: run.html_url },
    isFirstWait: wait !== null && (run.run_attempt ?? 1) === 1,
  };
}

/** Asks about the head at once. `comparison` is needed only to let an earlier head's record stand in. */
export function witnessReader(question: RecordQuestion): (comparison: Comparison) => Promise<WitnessReading> {
  const onHead = readHead(question).catch(onRefusal<HeadReading>([403, 404], { reading: FORBIDDEN }));
  // Its failure is met below.
  onHead.catch(() => {});
  return async (comparison) => {
    const { reading, isFirstWait } = await onHead;
    return (isFirstWait && (await readEarlierRecord(question, comparison))) || reading;
  };
}
