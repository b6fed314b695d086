import type { Logger } from 'probot';
import type { ObjectCache } from '../../sources/github/objects.ts';
import type { Sealer } from '../../trust/seal/statement.ts';
import type { Connections } from './connections.ts';
import type { AppIdentity } from './intake.ts';
import type { JobQueue } from './jobs.ts';
import type { Metrics } from './metrics.ts';
import type { AppOptions } from './settings.ts';

/** What the parts of one running App share. */
export interface Services {
  options: AppOptions;
  connections: Connections;
  queue: JobQueue;
  cache: ObjectCache;
  metrics: Metrics;
  log: Logger;
  sealer?: Sealer;
  self: AppIdentity;
  stopping: boolean;
}
