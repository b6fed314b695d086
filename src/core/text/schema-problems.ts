import type { ErrorObject } from 'ajv';
import type { Problem } from '../model/problem.ts';
import { asText, listOf, lookAlikeFix, nearest, shorten } from './words.ts';

export type Validator<T> = ((data: unknown) => data is T) & { errors?: ErrorObject[] | null };
export type FieldPath = (string | number)[];
export type LineOf = (field: FieldPath) => number;
export type FieldProblem = Pick<Problem, 'cause' | 'fix'> & { field: FieldPath };

const MOST_PROBLEMS = 20;
const TYPE_WORDS: Record<string, string> = {
  object: 'a set of keys and values',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

/** As in `floors[0].paths`. */
export function fieldName(field: FieldPath): string {
  const name = field.map((part) => (typeof part === 'number' ? `[${part}]` : `.${part}`)).join('');
  return name.replace(/^\./, '');
}

function fieldOf(error: ErrorObject): FieldPath {
  const parts = error.instancePath.split('/').slice(1);
  return parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part.replaceAll('~1', '/').replaceAll('~0', '~')));
}

function explain(error: ErrorObject): FieldProblem {
  const field = fieldOf(error);
  const name = field.length ? `\`${shorten(fieldName(field), 120)}\`` : 'The file';
  const seen = shorten(JSON.stringify(error.data) ?? 'nothing', 60);
  switch (error.keyword) {
    case 'additionalProperties': {
      const key: string = error.params.additionalProperty;
      const near = nearest(key, Object.keys(error.parentSchema?.properties ?? {}));
      const cause = `Unknown key \`${shorten(fieldName([...field, key]), 120)}\`.`;
      return {
        field: [...field, key],
        cause,
        fix: near ? `Remove it, or write \`${near}\` if you meant that.` : 'Remove it.',
      };
    }
    case 'required':
      return { field, cause: `\`${fieldName([...field, error.params.missingProperty])}\` is missing.`, fix: 'Add it.' };
    case 'enum': {
      const values: string[] = error.params.allowedValues.map(String);
      const cause = `${name} is ${seen}, and must be ${listOf(values, 20, 'or')}.`;
      return { field, cause, fix: `Write \`${nearest(asText(error.data), values)}\` if you meant that.` };
    }
    case 'type': {
      const types = [error.params.type].flat().map((type: string) => TYPE_WORDS[type] ?? type);
      const fix = lookAlikeFix(seen) ?? 'Correct the value.';
      return { field, cause: `${name} is ${seen}, and must be ${listOf(types, 9, 'or')}.`, fix };
    }
    case 'pattern': {
      const forms: string[] = error.parentSchema?.examples ?? [`the pattern ${error.params.pattern}`];
      return {
        field,
        cause: `${name} is ${seen}, which has the wrong form.`,
        fix: `Write it like ${listOf(forms, 9, 'or')}.`,
      };
    }
    default:
      return { field, cause: `${name} is ${seen}, and ${error.message}.`, fix: 'Correct the value.' };
  }
}

/** A validator's errors as messages. Errors that only sum up a branch of the schema are left out. */
export function schemaProblems(errors: ErrorObject[], path: string, lineOf: LineOf): Problem[] {
  const specific = errors.filter((error) => !['if', 'anyOf', 'oneOf', 'propertyNames'].includes(error.keyword));
  return (specific.length ? specific : errors).slice(0, MOST_PROBLEMS).map((error) => {
    const { field, cause, fix } = explain(error);
    return { path, line: lineOf(field), cause, fix };
  });
}
