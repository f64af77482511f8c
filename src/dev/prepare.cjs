// npm runs this when it installs from git or packs a clone. For a global install from git, which is how pre-commit
// installs a hook, npm leaves out the packages that the build needs.
const { execSync } = require('node:child_process');
const { existsSync } = require('node:fs');

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/tsx')) {
  // npm would report success, and leave a link to a temporary clone that it has deleted.
  if (process.env.npm_config_global === 'true' && process.env.npm_config_install_links !== 'true') {
    console.error('To install krm-replace globally from git or a folder, add --install-links.');
    process.exit(1);
  }
  run('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund');
}
run('npm run --global=false --silent build');
