/** `gate:code` of each failing obstruction. */
export const failures = (verdict: any): string[] =>
  verdict.obstructions.filter((each: any) => each.status === 'fail').map((each: any) => `${each.gate}:${each.code}`);

export const statusOf = (verdict: any, gate: string): string =>
  verdict.reasoning_path.find((step: any) => step.gate === gate).status;

export const finding = (verdict: any, code: string) =>
  [...verdict.obstructions, ...verdict.notes].find((each: any) => each.code === code);

export const lines = (amount: number, tag = 'line') =>
  Array.from({ length: amount }, (_, index) => `${tag} ${index}\n`).join('');

export const manyFiles = (amount: number, folder = 'src') =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [`${folder}/f${index}.js`, `export const n = ${index};\n`]),
  );

export const plan = (mode: string, files = '- `src/**`') =>
  `Mode: ${mode}\n\n## Goal\n\nTokens expire.\n\n## Acceptance Criteria\n\n- AC-1: An old token is refused.\n\n## Files\n\n${files}\n`;
