version: 1
verification_profiles:
  default:
    - name: test
      run: node --test --test-reporter=junit --test-reporter-destination=junit.xml
      junit: junit.xml
