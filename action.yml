name: schemaferry
description: Fail a pull request that breaks a JSON Schema or an API, annotate the lines, and keep one comment up to date.
branding: { icon: shield, color: blue }

inputs:
  paths:
    description: Files, folders or globs to gate, one a line. By default, what `schemaferry check` reads with no path.
    default: ""
  against:
    description: The revision to compare with. By default, the pull request's target, or the commit before a push.
    default: ""
  options:
    description: Further options for `schemaferry check`, such as `--mode full`.
    default: ""
  working-directory:
    description: The folder to run in. schemaferry must be installed there or above it.
    default: .
  comment:
    description: "Whether to keep a comment on the pull request. It needs the permission `pull-requests: write`."
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  status:
    description: pass, fail, undecided or error.
    value: ${{ steps.gate.outputs.status }}

runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: node "$GITHUB_ACTION_PATH/action/main.js"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_FOLDER: ${{ inputs.working-directory }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
