# yaml-language-server: $schema=../schemas/policy.schema.json
version: 1
preset: lean

# A fault in these can make a verdict wrongly green.
floors:
  - mode: high_risk
    paths:
      - src/core/approvals
      - src/core/model/login.ts
      - src/core/text/paths.ts
      - src/formats/task/plan-edits.ts
      - src/shells/cli/seal-file.ts
      - src/sources/github/{plan,text}-history.ts
      - src/sources/snapshot/routine.ts
      - src/sources/snapshot/same-change.ts
      - src/trust
  # The Markdown in contracts/ instructs agents, although lean takes it for prose. .ci/ is what CI runs.
  - { paths: [schemas, contracts, .ci], mode: standard }

checks:
  - { name: ci, app: github-actions }

paired:
  - { when: ["src/core/gates/registry.ts"], also: ["docs/reference/gates.md"] }

verification_profiles:
  default:
    - { name: lint, run: npm run lint }
    - { name: types, run: npm run typecheck }
    - name: test
      run: npm test -- --reporter=dot --reporter=junit --outputFile=.tools/junit.xml
      junit: .tools/junit.xml
