import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv, type ValidateFunction } from 'ajv';

// Loaded on first use, once a process. Each schema is compiled when a route first needs it.
let description: any;
let ajv: Ajv;
const validators = new Map<object, ValidateFunction>();
const components = new Set<string>();

function load(): any {
  if (!description) {
    const path = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
    description = JSON.parse(readFileSync(path, 'utf8'));
    const options = { strict: false, logger: false, meta: false, validateSchema: false, inlineRefs: false } as const;
    ajv = new Ajv({ ...options, code: { optimize: false } });
    ajv.addFormat('date-time', /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/);
  }
  return description;
}

const follow = (node: any): any =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((parent: any, key: string) => parent[key], load())
    : node;

/** OpenAPI 3.0 to JSON Schema. `oneOf` becomes `anyOf`, as GitHub's alternatives often overlap. */
function convert(schema: any): any {
  if (typeof schema !== 'object') return schema;
  if (schema.$ref) {
    const name = schema.$ref.split('/').at(-1);
    if (!components.has(name)) {
      components.add(name);
      ajv.addSchema(convert(follow(schema)), name);
    }
    return { $ref: name };
  }
  const { nullable, oneOf, discriminator, example, examples, default: unused, ...result } = schema;
  if (oneOf) result.anyOf = oneOf;
  for (const key of ['anyOf', 'allOf']) if (result[key]) result[key] = result[key].map(convert);
  for (const key of ['items', 'additionalProperties', 'not']) if (result[key]) result[key] = convert(result[key]);
  if (result.properties) {
    result.properties = Object.fromEntries(
      Object.entries(result.properties).map(([key, value]) => [key, convert(value)]),
    );
  }
  return nullable ? { if: { type: 'null' }, else: result } : result;
}

function problemWith(schema: object, value: unknown): string | undefined {
  const validate = validators.get(schema) ?? ajv.compile(convert(schema));
  validators.set(schema, validate);
  return validate(value) ? undefined : ajv.errorsText(validate.errors?.slice(0, 6), { dataVar: '' }).trim();
}

const operationAt = (method: string, template: string) => load().paths[template][method.toLowerCase()];

export function requestProblem(
  method: string,
  template: string,
  query: Record<string, string>,
  body: unknown,
): string | undefined {
  const operation = operationAt(method, template);
  const parameters = (operation.parameters ?? []).map(follow);
  for (const [name, text] of Object.entries(query)) {
    const schema = follow(parameters.find((p: any) => p.in === 'query' && p.name === name)?.schema);
    if (!schema) return `the route has no query parameter "${name}"`;
    const value = schema.type === 'integer' ? Number(text) : schema.type === 'boolean' ? text === 'true' : text;
    const problem = schema.type === 'array' ? undefined : problemWith(schema, value);
    if (problem) return `${name} ${problem}`;
  }
  const requestBody = follow(operation.requestBody);
  if (body === undefined) return requestBody?.required ? 'the body is missing' : undefined;
  const schema = requestBody?.content['application/json']?.schema;
  return schema && problemWith(schema, body);
}

export function replyProblem(method: string, template: string, status: number, body: unknown): string | undefined {
  const response = follow(operationAt(method, template).responses[status]);
  if (!response) return `the route never answers ${status}`;
  const schema = response.content?.['application/json']?.schema;
  return schema && problemWith(schema, body);
}
