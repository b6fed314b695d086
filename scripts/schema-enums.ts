// The schemas are committed for editors and other programs. Their lists of gates, layouts and Maids come from the code.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { MAID_KINDS } from '../src/agents/butler/maids/registry.ts';
import { GATES } from '../src/core/gates/registry.ts';
import { LAYOUTS } from '../src/formats/task/layouts.ts';

/** Sets the value at each dotted path below `definitions`, and leaves a file that is up to date alone. */
function setDefinitions(file: string, values: Record<string, unknown>): void {
  const schema = JSON.parse(readFileSync(file, 'utf8'));
  const before = JSON.stringify(schema);
  for (const [path, value] of Object.entries(values)) {
    const keys = path.split('.');
    const last = keys.pop() as string;
    keys.reduce((outer, key) => outer[key], schema.definitions)[last] = value;
  }
  if (JSON.stringify(schema) === before) return;
  const format = ['node_modules/@biomejs/biome/bin/biome', 'format', '--vcs-enabled=false', '--stdin-file-path', file];
  writeFileSync(file, execFileSync(process.execPath, format, { input: JSON.stringify(schema, null, 2) }));
}

export function writeRegistriesIntoSchemas(): void {
  const cells = GATES.flatMap(({ id, settings }) => {
    if (!settings) return [];
    return [
      [id, settings.length ? { enum: [true, false, 'note', ...settings] } : { $ref: '#/definitions/GateSwitch' }],
    ];
  });
  setDefinitions('schemas/policy.schema.json', {
    'ModeOverride.properties.gates.properties': Object.fromEntries(cells),
    'MaidEntry.properties.kind.enum': Object.keys(MAID_KINDS),
  });
  setDefinitions('schemas/verdict.schema.json', {
    'GateId.enum': GATES.map(({ id }) => id),
    'LayoutName.enum': LAYOUTS.map(({ name }) => name),
  });
}
