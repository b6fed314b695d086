// Loads PlanGate's own model profiles as a repository's override, and assembles a prompt with each.
// Usage: tsx test/samples/model-profiles.ts [FILE]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assemblePrompt } from '../../src/agents/prompt/assemble.ts';
import { parseProfiles } from '../../src/agents/prompt/overrides.ts';
import { PHASES } from '../../src/agents/prompt/phases.ts';
import { MODES } from '../../src/core/model/mode.ts';
import { orThrow } from '../../src/core/model/problem.ts';
import { resolvePolicy } from '../../src/formats/policy/resolve.ts';
import { taskOf } from '../agents/prompt/tasks.ts';

const path = process.argv[2] ?? '../shared/samples/plangate/model-profiles.yaml';
const profiles = orThrow(parseProfiles(path, readFileSync(path, 'utf8')));
const request = { task: taskOf(), policy: resolvePolicy(), overrides: { texts: {}, profiles } };
let assembled = 0;
for (const [model, profile] of Object.entries(profiles)) {
  for (const mode of MODES) {
    for (const phase of PHASES) {
      const assemble = () => assemblePrompt({ ...request, model, mode, phase });
      if (profile.disallowed_modes?.includes(mode)) assert.throws(assemble, /not allowed/);
      else {
        const { adapter, reasoning_effort: effort } = assemble();
        assert.deepEqual([adapter, effort], [profile.adapter, profile.reasoning_effort_by_mode[mode]]);
        assembled += 1;
      }
    }
  }
}
assert.ok(assembled > 0, `${path} has no profile`);
console.log(`${Object.keys(profiles).length} profiles loaded, ${assembled} prompts assembled`);
