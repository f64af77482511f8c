/** Fits a screen of 24 lines and 80 columns, with a line left for the prompt. */
export const HELP = `Copies values between Kubernetes resources, as kustomize's replacements do.
  krm-replace CONFIG [PATH...]             read files, folders or - (stdin)
  krm-replace -k DIR [CONFIG] [-- FLAGS]   kustomize build DIR, with the configs
  krm-replace                              KRM function for kustomize and kpt

  --write, --diff          rewrite the files in place, or print the changes
  --check                  list the files that would change; exit 3 if any would
  --out FOLDER             write the files or the builds to FOLDER
  --all                    build each kustomization under DIR that no other uses
  --since REF [--format markdown|names]   show what changes since a git revision
  --values FILE, --set PATH=TEXT   give values in YAML, JSON or .env, or singly
  --exclude GLOB           leave these files or folders out
  --explain[=TEXT]         say what was chosen and why, or only about TEXT
  --as FUNCTION            be kpt's apply-setters, set-labels or set-namespace
  --strict                 make warnings fail the run
  --results FILE           write every message to FILE, as KRM results in JSON
  --keep-history           leave the history in the output, for a later command
  --edits=keep|overwrite   settle edits by hand that cannot be merged
  --kustomize PROGRAM      the kustomize or kubectl that -k runs
  --migrate-vars           with -k, move kustomize's vars into configs
  --install-plugin, --install-helm-plugin [DIR]   add it to kustomize or Helm 4
  --schema, --version      print the config's JSON Schema, or the version
-k, --values, --set and --exclude may repeat. Exit 1 is failure, 2 wrong usage.
`;
