import type { Task } from '../../../core/model/task.ts';
import { labelled } from '../markdown/inline.ts';
import type { Document } from '../markdown/parse.ts';
import { linesOf, unquoted } from '../markdown/sections.ts';
import { hasBox, isTicked } from './boxes.ts';

const LABEL = /^behaviou?r$/;
/** A remark may follow. An exception, or a template's other choice, may not. */
const UNCHANGED = /^unchanged(?:$|[.。]| ?[(—–;:-] ?(?!except|but|apart|other than))/i;
const TYPE_OF_TITLE = /^\s*(refactor|perf|chore|docs|test|build|ci|style)(?:\([^()]*\))?:/;

function saysUnchanged(line: string): boolean {
  const { label = '', value = '' } = labelled(line) ?? {};
  return LABEL.test(label) && UNCHANGED.test(value);
}

export function behaviourIn(documents: Document[]): Pick<Task, 'keepsBehaviour'> {
  const isKept = documents
    .flatMap(unquoted)
    .filter((block) => /behaviou?r/i.test(block.text) && (!hasBox(block) || isTicked(block)))
    .some((block) => linesOf(block).some(({ text }) => saysUnchanged(text)));
  return isKept ? { keepsBehaviour: true } : {};
}

/** The type of a title such as `refactor(auth): …`, if it is one that keeps behaviour. `refactor!:` says that it does not. */
export function keepingTypeOf(title: string): string | undefined {
  return TYPE_OF_TITLE.exec(title.normalize('NFKC').toLowerCase())?.[1];
}
