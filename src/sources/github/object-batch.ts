import type { GitHub } from './client.ts';
import { InconsistentReply } from './errors.ts';
import type { BlobNode } from './pull-query.ts';

export interface EntryNode {
  name: string;
  mode: number;
  oid: string;
  size: number;
  object?: ObjectNode | null;
}

export type ObjectNode = Partial<BlobNode> & { __typename?: string; entries?: EntryNode[] };

const BLOB = '... on Blob { oid byteSize text }';
const entries = (deeper: string = ''): string =>
  `... on Tree { oid entries { name mode oid size ${deeper && `object { ${deeper} }`} } }`;

/** How much to ask about an object. The deep shapes fetch ahead what a task reader will want. */
const SHAPES = {
  Kind: '__typename',
  Blob: BLOB,
  Names: entries(),
  Files: entries(BLOB),
  Task: entries(`${BLOB} ${entries(entries())}`),
  Specs: entries(entries(`${BLOB} ${entries(BLOB)}`)),
};

export type Shape = keyof typeof SHAPES;

// A query that takes GitHub over ten seconds fails, so large batches are split and sent together.
const MOST_WEIGHT = 400;
const WEIGHTS: Record<Shape, number> = { Kind: 1, Blob: 1, Names: 4, Files: 12, Task: 12, Specs: 4 };

interface Question {
  expression: string;
  shape: Shape;
  resolve(node: ObjectNode | null): void;
  reject(error: unknown): void;
}

function queryFor(questions: Question[]): string {
  const variables = questions.map((_, index) => `$e${index}: String!`).join(' ');
  const fields = questions.map(({ shape }, index) => `o${index}: object(expression: $e${index}) { ...${shape}Shape }`);
  const fragments = [...new Set(questions.map(({ shape }) => shape))].map(
    (shape) => `fragment ${shape}Shape on GitObject { ${SHAPES[shape]} }`,
  );
  return `query($owner: String!, $name: String!, ${variables}) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } } ${fragments.join(' ')}`;
}

function split(questions: Question[]): Question[][] {
  const batches: Question[][] = [];
  let weight = Infinity;
  for (const question of questions) {
    if (weight >= MOST_WEIGHT) [batches[batches.length], weight] = [[], 0];
    batches.at(-1)?.push(question);
    weight += WEIGHTS[question.shape];
  }
  return batches;
}

/** Gathers the questions of one turn of the event loop into one query. Paths travel as variables, never as query text. */
export function objectBatcher(github: GitHub): (expression: string, shape: Shape) => Promise<ObjectNode | null> {
  const asked = new Map<string, Promise<ObjectNode | null>>();
  let waiting: Question[] = [];
  async function answer(questions: Question[]): Promise<void> {
    try {
      const variables = Object.fromEntries(questions.map(({ expression }, index) => [`e${index}`, expression]));
      const { data } = await github.graphql<{ repository: Record<string, ObjectNode | null | undefined> }>(
        queryFor(questions),
        variables,
      );
      const nodes = questions.map((_, index) => data.repository[`o${index}`]);
      if (nodes.includes(undefined)) throw new InconsistentReply('some files are missing from the answer');
      for (const [index, { resolve }] of questions.entries()) resolve(nodes[index] ?? null);
    } catch (error) {
      for (const { reject } of questions) reject(error);
    }
  }
  function flush(): void {
    for (const batch of split(waiting)) void answer(batch);
    waiting = [];
  }
  return (expression, shape) => {
    const key = `${shape} ${expression}`;
    const promise =
      asked.get(key) ??
      new Promise<ObjectNode | null>((resolve, reject) => {
        if (waiting.push({ expression, shape, resolve, reject }) === 1) setImmediate(flush);
      });
    asked.set(key, promise);
    return promise;
  };
}
