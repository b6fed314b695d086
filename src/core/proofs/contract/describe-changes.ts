import { allNames, type ChangedFile } from '../../model/files.ts';
import { listOf, unique } from '../../text/words.ts';
import { OPERATION_OF } from './coverage.ts';

export function pathsOf(files: ChangedFile[]): string[] {
  return unique(allNames(files));
}

/** As in "deletes a.ts and renames b.ts to c.ts". */
export function describeChanges(files: ChangedFile[]): string {
  const said = ({ status, path, previousPath }: ChangedFile): string =>
    `${OPERATION_OF[status].replace(/y$/, 'ie')}s ${previousPath ? `${previousPath} to ` : ''}${path}`;
  return listOf(files.map(said));
}
