# yaml-language-server: $schema=../schemas/policy.schema.json
version: 1

# A fault in these can make a verdict wrongly green.
floors:
  - { paths: ["src/{core/approvals,trust}/**", "src/sources/snapshot/same-change.ts"], mode: high_risk }
  - { paths: ["schemas/**", "contracts/modes.yml"], mode: standard }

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
