- id: schemaferry
  name: schemaferry
  description: Fail a commit that breaks a JSON Schema or an API.
  # The project's own copy, so that the hook and CI agree. It follows references, so it is given no file names.
  entry: npx --no schemaferry check
  language: system
  args: [--against, HEAD]
  pass_filenames: false
  always_run: true
