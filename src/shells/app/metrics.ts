import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Budgets } from '../../sources/github/budget.ts';
import type { Depth } from './jobs.ts';

export interface Metrics {
  deliveries: Counter<'outcome'>;
  requests: Counter<'resource' | 'status'>;
  results: Counter<'state'>;
  failures: Counter<'kind'>;
  timeToVerdict: Histogram;
  contentType: string;
  /** `depth` is null while the queue cannot be reached. */
  render(depth: Depth | null, budgets: [number, Budgets][]): Promise<string>;
}

const BUCKETS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800];
// Each installation shown is a time series, so only those closest to their limit are.
const MOST_BUDGETS = 50;

export function createMetrics(): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const about = <Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): { name: string; help: string; labelNames: Label[]; registers: Registry[] } => ({
    name: `warrant_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const up = new Gauge(about('queue_up', '1 while the queue can be reached.'));
  const jobs = new Gauge(about('queue_jobs', 'Jobs in the queue.', 'state'));
  const left = new Gauge(about('rate_limit_remaining', 'What is left until the reset.', 'installation', 'resource'));

  function showBudgets(budgets: [number, Budgets][]): void {
    const current = budgets
      .flatMap(([installation, each]) => Object.entries(each).map(([resource, of]) => ({ installation, resource, of })))
      .filter(({ of }) => of.resetAt > Date.now())
      .sort((a, b) => a.of.remaining - b.of.remaining);
    left.reset();
    for (const { of, ...labels } of current.slice(0, MOST_BUDGETS)) left.set(labels, of.remaining);
  }

  return {
    deliveries: new Counter(about('deliveries_total', 'Webhook deliveries with a good signature.', 'outcome')),
    requests: new Counter(about('github_requests_total', 'Requests sent to GitHub.', 'resource', 'status')),
    results: new Counter(about('results_total', 'Evaluations whose result GitHub now shows.', 'state')),
    failures: new Counter(about('job_failures_total', 'Jobs in which a read or a write failed.', 'kind')),
    timeToVerdict: new Histogram({
      ...about('time_to_verdict_seconds', 'From a delivery to its published verdict.'),
      buckets: BUCKETS,
    }),
    contentType: registry.contentType,
    render(depth: Depth | null, budgets: [number, Budgets][]): Promise<string> {
      up.set(depth ? 1 : 0);
      jobs.reset();
      if (depth) for (const state of ['waiting', 'running', 'delayed'] as const) jobs.set({ state }, depth[state]);
      showBudgets(budgets);
      return registry.metrics();
    },
  };
}
