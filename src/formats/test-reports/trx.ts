import type { TestResult } from '../../core/model/test-result.ts';
import { shorten } from '../../core/text/words.ts';
import { nameOf } from './report-text.ts';
import { type Attributes, readXml } from './xml.ts';

interface TrxResult extends Pick<TestResult, 'name' | 'outcome' | 'unknownStatus'> {
  id: string;
  parent?: TrxResult;
  /** What its inner results, such as the rows of a data-driven test, amount to. */
  inner?: 'failed' | 'none failed';
}

const FAILED = /^(?:failed|error|timeout)$/;
const NOT_RUN = /^(?:notexecuted|notrunnable|inconclusive|aborted|pending)$/;
const RUN_BROKE = /^(?:failed|error|timeout|aborted|passedbutrunaborted|disconnected|inprogress)$/i;

/** `Error` is the default of the format, so some writers leave it out. */
function resultOf({ testId, testName, outcome = 'Error' }: Attributes, parent?: TrxResult): TrxResult {
  const word = outcome.toLowerCase();
  const result = { id: nameOf(testId), name: nameOf(testName), parent };
  if (word === 'passed') return { ...result, outcome: 'passed' };
  if (FAILED.test(word)) return { ...result, outcome: 'failed' };
  return { ...result, outcome: 'skipped', unknownStatus: NOT_RUN.test(word) ? undefined : shorten(word, 40) };
}

/** Reads what `dotnet test --logger trx` writes. The tests are given at the end, since their classes follow them. */
export async function readTrx(file: string, path: string, onTest: (test: TestResult) => void): Promise<void> {
  const open: { tag: string; id?: string; result?: TrxResult }[] = [];
  const results: TrxResult[] = [];
  const classes = new Map<string, string>();
  let broke = false;
  await readXml(file, path, {
    kind: 'a TRX report',
    roots: ['testrun'],
    open(tag: string, attributes: Attributes): void {
      const above = open.at(-1);
      const isResult = above?.tag === 'innerresults' || (above?.tag === 'results' && open.length === 2);
      const result = isResult ? resultOf(attributes, open.at(-2)?.result) : undefined;
      // MSTest puts the assembly after the class.
      if (tag === 'testmethod') classes.set(nameOf(above?.id), nameOf(attributes.className?.split(',', 1)[0]));
      if (tag === 'resultsummary') broke ||= RUN_BROKE.test(attributes.outcome ?? '');
      open.push({ tag, id: attributes.id, result });
    },
    close(): void {
      const result = open.pop()?.result;
      if (!result) return;
      const { parent, outcome, inner } = result;
      if (!inner || (outcome === 'failed' && inner !== 'failed')) results.push(result);
      if (parent && parent.inner !== 'failed') {
        parent.inner = outcome === 'failed' || inner === 'failed' ? 'failed' : 'none failed';
      }
    },
  });
  for (const { id, name, outcome, unknownStatus, parent } of results) {
    const classname = classes.get(id) ?? classes.get(parent?.id ?? '') ?? '';
    // xUnit.net puts the class before the name.
    const own = name.startsWith(`${classname}.`) && classname ? name.slice(classname.length + 1) : name;
    onTest({ suites: [], classname, name: own, outcome, unknownStatus });
  }
  // As when the test host crashed.
  if (broke && !results.some(({ outcome }) => outcome === 'failed')) {
    onTest({ suites: [], classname: '', name: 'the test run as a whole', outcome: 'failed' });
  }
}
