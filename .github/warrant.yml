# yaml-language-server: $schema=../schemas/policy.schema.json
version: 1

# A fault in these can make a verdict wrongly green.
floors:
  - mode: high_risk
    paths:
      - src/core/approvals
      - src/core/model/login.ts
      - src/core/text/paths.ts
      - src/shells/cli/seal-file.ts
      - src/sources/snapshot/same-change.ts
      - src/trust
  - { paths: ["schemas/**", contracts/presets], mode: standard }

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
