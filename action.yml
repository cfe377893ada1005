name: saveproof
description: Find the DataStore mistakes that lose players' progress in a Roblox game
branding:
  icon: save
  color: green

inputs:
  command:
    description: "`check` or `verify`"
    default: check
  path:
    description: The game's folder, project file or place file
    default: .
  shard:
    description: For `verify`, the part of the work to do, such as 1/3
    default: ""
  arguments:
    description: More options, with spaces between them, such as `--fail-on warning`
    default: ""
  upload-sarif:
    description: For `check`, whether to try code scanning before falling back to annotations
    default: "true"

outputs:
  status:
    description: saveproof's exit status, from 0 to 3
    value: ${{ steps.run.outputs.status }}

runs:
  using: composite
  steps:
    - uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 17

    - id: run
      name: Run saveproof
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action/run"'
      env:
        COMMAND: ${{ inputs.command }}
        GAME: ${{ inputs.path }}
        SHARD: ${{ inputs.shard }}
        ARGUMENTS: ${{ inputs.arguments }}
        UPLOAD_SARIF: ${{ inputs.upload-sarif }}

    # Fails without code scanning or its permission, and the last step then annotates instead.
    - id: upload
      if: steps.run.outputs.sarif != ''
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.run.outputs.sarif }}
        category: saveproof/${{ inputs.path }}

    - name: Report
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action/report"'
      env:
        STATUS: ${{ steps.run.outputs.status }}
        ANNOTATIONS: ${{ steps.run.outputs.annotations }}
        UPLOAD: ${{ steps.upload.outcome }}
