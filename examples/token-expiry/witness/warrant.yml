preset: lean
floors:
  - { paths: [src/token.mjs], mode: high_risk }
witness:
  workflow: .github/workflows/warrant-witness.yml
verification_profiles:
  default:
    - name: test
      run: node --test --test-reporter=junit --test-reporter-destination=junit.xml
      report: junit.xml
