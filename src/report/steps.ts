// A profile's steps as they run, for a terminal or a job's log.
import type { Progress } from '../core/model/step.ts';
import type { WitnessStep } from '../generated/witness.ts';

export function stepLine({ name, passed, duration_ms, tests, failure }: WitnessStep): string {
  const counts = Object.entries(tests ?? {}).flatMap(([word, amount]) => (amount ? [`${amount} ${word}`] : []));
  const facts = [`${(duration_ms / 1000).toFixed(1)} s`, ...counts].join(', ');
  return `${passed ? '✓' : '✗'} ${name} (${facts})${failure ? `: ${failure}` : ''}`;
}

export function progressLine(progress: Progress): string {
  if (progress.kind === 'run') return `== ${progress.title}`;
  if (progress.kind === 'left_out') return `- ${progress.name}: not run, since none of its paths changed`;
  if (progress.kind === 'ended') return stepLine(progress.record);
  return `[${progress.position}/${progress.total}] ${progress.step.name}: ${progress.step.run}`;
}
