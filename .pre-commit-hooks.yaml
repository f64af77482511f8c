# See docs/guides/deploying.md. A source may be in any file, so each hook runs on every commit, on all that its args name.
- id: krm-replace
  name: krm-replace
  description: Runs a config on files and folders, and rewrites them. Set args to CONFIG and then the paths.
  entry: krm-replace --write
  language: node
  pass_filenames: false
  always_run: true
- id: krm-replace-check
  name: krm-replace --check
  description: Fails and shows the diff if a config would change a file. Set args to CONFIG and then the paths.
  entry: krm-replace --check --diff
  language: node
  pass_filenames: false
  always_run: true
