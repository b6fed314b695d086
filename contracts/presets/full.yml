# The preset `full`, where every record is a file in the task's folder. It applies when a policy names no preset.
# A preset sets defaults for ordinary policy keys. Every other preset is laid over this one.
size_ignore: ["docs/**/*.md", "**/{test,tests,__tests__}/**", "**/*.{test,spec}.*", "**/*_test.*"]
size_keep: []
size_ignore_moves: false
size_removed_weight: 1
vendor_folders: []
routine: []

# Where superpowers, GSD, BMAD, Codex and Cursor keep a plan that is one file.
plan_files:
  - docs/superpowers/plans/*.md
  - docs/plans/**/*.md
  - .planning/**/*-PLAN.md
  - docs/stories/[0-9]*.md
  - _bmad-output/implementation-artifacts/**/[0-9]*.md
  - "{.agent,.agents,docs}/{execplans,exec-plans}/**/*.md"
  - .cursor/plans/*.md

# Review bots give opinions. Another merge gate would wait for Warrant while Warrant waits for it.
ignore_checks:
  - CodeRabbit*
  - Cursor Bugbot*
  - Greptile*
  - Sourcery*
  - Devin Review*
  - copilot-pull-request-reviewer*
  - Copilot code review*
  - claude-review
  - code-review/*
  - policy-bot*
  - pullapprove*
  - Mergify*
  - kodiakhq*
  - merge-gatekeeper
  - Graphite / mergeability_check
  - tide

# What each risk mode asks for. The gate, the agent's prompt and the Butler's retry loop all read this table.
# A gate is true, false, note (reported, never blocking) or a value of its own.
# A size limit of null means that size alone never moves a change past this mode.
modes:
  ultra_light:
    max_files: 2
    max_lines: 20
    approvals: 1
    fix_loop_cap: 3
    plan_sources: [folder]
    plan_needs: []
    gates:
      plan: false
      self_review: false
      plan_review: false
      plan_approval: false
      plan_first: false
      scope: false
      contract: if_present
      checks: if_named
      acceptance: false
      proof: false
      coverage: false
      optimization: false
      external_review: false
      release_check: false
      handoff: false
  light:
    max_files: 5
    max_lines: 300
    approvals: 1
    fix_loop_cap: 3
    plan_sources: [folder]
    plan_needs: [goal, criteria]
    gates:
      plan: true
      self_review: true
      plan_review: false
      plan_approval: false
      plan_first: false
      scope: note
      contract: if_present
      checks: if_named
      acceptance: claimed
      proof: false
      coverage: false
      optimization: false
      external_review: false
      release_check: false
      handoff: false
  standard:
    max_files: 15
    max_lines: 1000
    approvals: 1
    fix_loop_cap: 5
    plan_sources: [folder]
    plan_needs: [goal, criteria, scope]
    gates:
      plan: true
      self_review: true
      plan_review: false
      plan_approval: true
      plan_first: false
      scope: true
      contract: if_present
      checks: if_named
      acceptance: recorded
      proof: false
      coverage: false
      optimization: false
      external_review: true
      release_check: false
      handoff: true
  high_risk:
    max_files: null
    max_lines: null
    approvals: 1
    fix_loop_cap: 5
    plan_sources: [folder]
    plan_needs: [goal, criteria, scope]
    gates:
      plan: true
      self_review: true
      plan_review: true
      plan_approval: true
      plan_first: false
      scope: true
      contract: if_present
      checks: true
      acceptance: tested
      proof: false
      coverage: false
      optimization: true
      external_review: true
      release_check: false
      handoff: true
  critical:
    max_files: null
    max_lines: null
    approvals: 2
    fix_loop_cap: 5
    plan_sources: [folder]
    plan_needs: [goal, criteria, scope, risks]
    gates:
      plan: true
      self_review: true
      plan_review: true
      plan_approval: true
      plan_first: true
      scope: true
      contract: true
      checks: true
      acceptance: tested
      proof: false
      coverage: false
      optimization: true
      external_review: true
      release_check: true
      handoff: true
