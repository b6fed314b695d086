import type { Problem } from '../../../core/model/problem.ts';
import { CONTRACT } from '../../../formats/task/file-names.ts';
import { problemsIn } from '../../../formats/task/files.ts';
import type { DocumentKind, Draft } from '../kind.ts';
import { readBack } from '../read-back.ts';
import { REQUEST } from './reports.ts';

export const writeContract: DocumentKind<object> = {
  phase: 'plan',
  role: 'Contract Writer',
  file: CONTRACT,
  reads: [...REQUEST, 'context.md'],
  brief:
    'Write the transition contract of this task. Take its context sources from context.md if there is one. Wherever ' +
    'you can, make a clause checkable with `paths`, `unchanged` or `step`; prose alone is left for a Brain to judge.',
  generate: (data): Draft => ({ data }),
  misreadings(text, _body, { task }): Problem[] {
    const { contract } = readBack(task, { [CONTRACT]: text });
    // The Maid never sees the YAML, so its lines would point nowhere.
    return problemsIn(contract).map(({ cause, fix }) => ({ cause: `In \`write-contract\`: ${cause}`, fix }));
  },
};
