preset: lean
floors:
  - { paths: [src/token.mjs], mode: standard }
