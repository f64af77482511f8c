/** Fits a screen of 24 lines and 80 columns, with a line left for the prompt. */
export const HELP = `Copies values between Kubernetes resources, as kustomize's replacements do.

  krm-replace CONFIG [PATH...]             read files, folders or standard input
  krm-replace -k DIR [CONFIG] [-- FLAGS]   kustomize build DIR, then the configs
  krm-replace -k DIR --migrate-vars        move kustomize's vars into configs
  krm-replace                              KRM function for kustomize and kpt

  --write                  rewrite the files in place, instead of printing
  --diff                   print what would change, as a unified diff
  --check                  list the files that would change; exit 3 if any would
  --explain[=TEXT]         say what was chosen and why, or only about TEXT
  --values FILE            read values from YAML, JSON or .env; may be repeated
  --set PATH=TEXT          set one value, over those files; may be repeated
  --exclude GLOB           leave these files of a folder out; may be repeated
  --strict                 make warnings fail the run
  --results FILE           write every message to FILE, as KRM results in JSON
  --keep-history           leave id history in the output, for a later command
  --kustomize PROGRAM      the kustomize or kubectl that -k runs
  --install-plugin [DIR]   link it where kustomize looks for legacy plugins
  --install-helm-plugin [DIR]   add it to Helm 4's plugins, as a post-renderer
  --schema, --version      print the config's JSON Schema, or the version

A PATH of - is standard input. Exit codes: 0 done, 1 failed, 2 wrong usage.
`;
