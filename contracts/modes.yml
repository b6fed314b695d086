# What each risk mode asks for. The gate, the agent's prompt and the Butler's retry loop all read this table,
# with the repository's policy laid over it. A gate is true, false or note (reported, never blocking).
# A size limit of null means that size alone never moves a change past this mode.
ultra_light:
  max_files: 2
  max_lines: 20
  approvals: 1
  fix_loop_cap: 3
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
    optimization: false
    external_review: false
    release_check: false
    handoff: false
light:
  max_files: 5
  max_lines: 300
  approvals: 1
  fix_loop_cap: 3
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
    optimization: false
    external_review: false
    release_check: false
    handoff: false
standard:
  max_files: 15
  max_lines: 1000
  approvals: 1
  fix_loop_cap: 5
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
    optimization: false
    external_review: true
    release_check: false
    handoff: true
high_risk:
  max_files: null
  max_lines: null
  approvals: 1
  fix_loop_cap: 5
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
    optimization: true
    external_review: true
    release_check: false
    handoff: true
critical:
  max_files: null
  max_lines: null
  approvals: 2
  fix_loop_cap: 5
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
    optimization: true
    external_review: true
    release_check: true
    handoff: true
