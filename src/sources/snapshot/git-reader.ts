import type { Read } from '../../core/model/source.ts';
import type { ObjectStore } from '../git/objects.ts';
import { gitObjects } from '../git/read.ts';
import { treeReader } from './tree-reader.ts';

export function gitReader(store: ObjectStore): Read {
  return treeReader(gitObjects(store));
}
