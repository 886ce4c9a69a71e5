name: issue-medic
description: Diagnose a failure report, label it, and ask for what is missing
branding:
  icon: activity
  color: red

inputs:
  token:
    description: A token that may write issues and read the repository's contents.
    default: ${{ github.token }}
  login:
    description: The account that the token writes as. Needed only for another App's installation token.
    default: ""
  models:
    description: A folder of OWNER/REPO/*.joblib, made by `issue-medic train`.
    default: ""
  ocr:
    description: Whether to read screenshots, which makes the install larger.
    default: "false"
  llm-url:
    description: An OpenAI-compatible base address, ending in /v1. The repository's `llm` setting says when it is asked.
    default: ""
  llm-model:
    description: The name of a model at that address.
    default: ""
  llm-key:
    description: The endpoint's key, from a secret.
    default: ""
  llm-seconds:
    description: How long to wait for the model's answer.
    default: "60"
  llm-calls-per-day:
    description: The most calls to the model in one day.
    default: "100"

outputs:
  category:
    description: The likeliest category, or nothing when the event was not about an issue.
    value: ${{ steps.diagnose.outputs.category }}
  labels:
    description: The labels that the diagnosis calls for, as a JSON array.
    value: ${{ steps.diagnose.outputs.labels }}

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@cec208311dfd045dd5311c1add060b2062131d57 # v8.0.0
      with:
        version: "0.13.15"
        enable-cache: false # runs that a comment starts may not write the cache
        ignore-empty-workdir: true
    - id: diagnose
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        ISSUE_MEDIC_LOGIN: ${{ inputs.login }}
        ISSUE_MEDIC_MODELS: ${{ inputs.models }}
        ISSUE_MEDIC_LLM_URL: ${{ inputs.llm-url }}
        ISSUE_MEDIC_LLM_MODEL: ${{ inputs.llm-model }}
        ISSUE_MEDIC_LLM_KEY: ${{ inputs.llm-key }}
        ISSUE_MEDIC_LLM_SECONDS: ${{ inputs.llm-seconds }}
        ISSUE_MEDIC_LLM_CALLS_PER_DAY: ${{ inputs.llm-calls-per-day }}
        REQUIREMENTS: ${{ inputs.ocr == 'true' && 'requirements-action-ocr.txt' || 'requirements-action.txt' }}
      # `uv tool` reads no configuration from the workspace, and -P imports nothing from it.
      run: >-
        PYTHONPATH="$GITHUB_ACTION_PATH" uv tool run --quiet --python 3.11
        --with-requirements "$GITHUB_ACTION_PATH/$REQUIREMENTS" python -P -m bot action
