import type { Problem } from '../../../core/model/problem.ts';
import type { Claim, Criterion } from '../../../core/model/task.ts';
import { sameName, shorten } from '../../../core/text/words.ts';
import { validate } from '../../../generated/acceptance-result.validate.js';
import { ACCEPTANCE_RESULT, HANDOFF } from '../file-names.ts';
import { documentsOf, problemsIn, readJson, type TaskFiles } from '../files.ts';
import { plain } from '../markdown/inline.ts';
import { mentionsOf } from '../mentions.ts';
import { referenceReader } from '../references.ts';
import { resultOf, type WrittenResult, writtenInHandoff } from './handoff-results.ts';

function writtenInJson(
  files: TaskFiles,
  id: string,
  criteria: Criterion[],
): { written: WrittenResult[]; problems: Problem[] } {
  const stored = readJson(files, ACCEPTANCE_RESULT, validate);
  if (stored.state !== 'valid') return { written: [], problems: problemsIn(stored) };
  const { path } = stored;
  const { data, lineOf } = stored.value;
  if (!sameName(data.taskId, id)) {
    const cause = `These results are for ${shorten(data.taskId, 60)}, not for ${id}.`;
    return { written: [], problems: [{ path, line: lineOf(['taskId']), cause, fix: "Write this task's results." }] };
  }
  const resolve = referenceReader(criteria);
  const read = data.acceptanceCriteria.map(({ acId, decision }, index) => ({
    ...resolve(acId),
    text: decision,
    index,
  }));
  const stray = read.find(({ unknown }) => unknown.length > 0);
  const problems: Problem[] = [];
  if (stray) {
    const cause = `The plan has no criterion ${shorten(stray.unknown.join(', '), 60)}.`;
    problems.push({ path, line: lineOf(['acceptanceCriteria', stray.index]), cause, fix: "Use the plan's ids." });
  }
  if (resultOf(data.decision ?? '') === 'fail' && !read.some(({ text }) => resultOf(text) === 'fail')) {
    const cause = 'The overall decision is a failure, though no criterion fails.';
    problems.push({ path, line: lineOf(['decision']), cause, fix: 'Make the two agree.' });
  }
  const written = read.map(({ ids, text, index }) => ({
    ids,
    result: resultOf(text),
    text,
    path,
    line: lineOf(['acceptanceCriteria', index]),
  }));
  return { written, problems };
}

export function readClaims(
  files: TaskFiles,
  id: string,
  criteria: Criterion[],
): { claims: Claim[]; problems: Problem[] } {
  const json = writtenInJson(files, id, criteria);
  const inHandoff = documentsOf(files, [HANDOFF]).flatMap((each) => writtenInHandoff(each, mentionsOf(criteria)));
  const claims: Claim[] = [];
  const seen = new Map<string, Set<string>>();
  for (const { ids, result, text, path, line } of [...inHandoff, ...json.written]) {
    const claimed = seen.get(result + path) ?? new Set();
    seen.set(result + path, claimed);
    for (const criterion of ids) {
      if (!claimed.has(criterion)) claims.push({ criterion, result, text: plain(text), path, line });
      claimed.add(criterion);
    }
  }
  return { claims, problems: [...problemsIn(files.markdown(HANDOFF)), ...json.problems] };
}
