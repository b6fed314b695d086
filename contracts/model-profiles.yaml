# How each model is addressed. A profile sets style and effort; what the work must meet is the same for all.
# The values are starting points chosen by model size, not measured ones.
models:
  gpt-5_5:
    adapter: outcome_first
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: medium, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: medium, handoff: medium }
  gpt-5_5_pro:
    adapter: outcome_first_strict
    model_ids: ["gpt-5.5-pro-*"]
    reasoning_effort_by_mode: { ultra_light: low, light: medium, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: high, handoff: medium }
  gpt-5_mini:
    adapter: explicit_short
    model_ids: ["gpt-5-mini-*"]
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: low, execute: low, review: medium, handoff: low }
    disallowed_modes: [critical]
  claude_opus:
    adapter: outcome_first_strict
    model_ids: ["opus", "claude-*opus*"]
    reasoning_effort_by_mode: { ultra_light: low, light: medium, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: high, handoff: medium }
  claude_sonnet:
    adapter: outcome_first
    model_ids: ["sonnet", "claude-*sonnet*"]
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: medium, handoff: medium }
  claude_haiku:
    adapter: explicit_short
    model_ids: ["haiku", "claude-*haiku*"]
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: low, execute: low, review: medium, handoff: low }
    disallowed_modes: [critical]
  gemini_pro:
    adapter: outcome_first
    model_ids: ["gemini-*pro*"]
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: medium, handoff: medium }
  gemini_flash:
    adapter: explicit_short
    model_ids: ["gemini-*flash*"]
    reasoning_effort_by_mode: { ultra_light: low, light: low, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: low, execute: low, review: medium, handoff: low }
    disallowed_modes: [critical]
  legacy_or_unknown:
    adapter: legacy_or_unknown
    reasoning_effort_by_mode: { ultra_light: low, light: medium, standard: medium, high_risk: high, critical: high }
    verbosity_by_phase: { classify: low, plan: medium, execute: low, review: medium, handoff: medium }
