import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  buildClientSchema,
  type DocumentNode,
  executeSync,
  type GraphQLError,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  parse,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { PROJECT_ROOT } from '../project.ts';
import type { Reply } from '../rest/route.ts';
import { type Caller, Refusal, type World } from '../state/model.ts';
import { rootNode } from './repository.ts';

let loaded: GraphQLSchema | undefined;
const documents = new LRUCache<string, { document?: DocumentNode; errors: readonly GraphQLError[] }>({ max: 500 });

function gitHubSchema(): GraphQLSchema {
  const path = join(PROJECT_ROOT, 'node_modules/@octokit/graphql-schema/schema.json');
  loaded ??= buildClientSchema(JSON.parse(readFileSync(path, 'utf8')), { assumeValid: true });
  return loaded;
}

function prepare(query: string): { document?: DocumentNode; errors: readonly GraphQLError[] } {
  try {
    const document = parse(query);
    return { document, errors: validate(gitHubSchema(), document) };
  } catch (error) {
    return { errors: [error as GraphQLError] };
  }
}

const fieldResolver: GraphQLFieldResolver<any, unknown> = (node, args, _context, { fieldName, parentType }) => {
  if (!(fieldName in node)) throw new Error(`The sandbox does not implement ${parentType.name}.${fieldName}.`);
  return typeof node[fieldName] === 'function' ? node[fieldName](args) : node[fieldName];
};

function typeOf({ extensions, originalError }: GraphQLError): unknown {
  if (!(originalError instanceof Refusal)) return extensions?.type;
  return { 403: 'FORBIDDEN', 404: 'NOT_FOUND' }[originalError.status] ?? 'UNPROCESSABLE';
}

export function executeGraphql(world: World, by: Caller, body: any): Reply {
  const query = String(body?.query ?? '');
  const prepared = documents.get(query) ?? prepare(query);
  documents.set(query, prepared);
  const { data, errors = [] } =
    prepared.document && prepared.errors.length === 0
      ? executeSync({
          schema: gitHubSchema(),
          document: prepared.document,
          rootValue: rootNode({ world, by }),
          fieldResolver,
          variableValues: body.variables,
          operationName: body.operationName,
        })
      : { data: undefined, errors: prepared.errors };
  const faults = errors.filter((error) => !typeOf(error));
  for (const { message, path } of faults) world.violate(`GraphQL${path ? ` at ${path.join('.')}` : ''}: ${message}`);
  const listed = errors.map((e) => ({ type: typeOf(e), path: e.path, locations: e.locations, message: e.message }));
  return {
    status: 200,
    body: { data: faults.length > 0 ? undefined : data, errors: listed.length > 0 ? listed : undefined },
  };
}
