import { asRoot } from '../../formats/shell.ts';
import { upgraderPath } from '../../renderers/dcos-agents/script.ts';
import * as shell from '../../renderers/dcos-agents/shell-functions.ts';
import { type Settings, upgradeStyle } from '../../schemas/dcos-agents/settings.ts';

export const passedPrefix = 'Passed: ';

/** Reports all that would stop the real script on this host, and changes nothing. */
export function checkScript(settings: Settings): string {
  const { dcos_install_mode: mode, dcos_version: version } = settings;
  const usesInstaller = mode === 'install' || upgradeStyle(version) === 'reinstall';
  return `#!/usr/bin/env bash
step() { echo "${shell.stepPrefix}$1"; }
passed() { step "${passedPrefix}$1"; }
failed() { step "${shell.failedPrefix}$1"; }

${[asRoot, shell.bootstrapUrl, shell.isInstalled].join('\n\n')}

step '${shell.steps.checking}'
passed 'Logged in.'

if as_root true; then
  passed 'sudo needs no password.'
${mode === 'install' ? beforeInstall : beforeUpgrade}
else
  failed '${shell.failures.sudo}'
fi

if command -v curl >/dev/null; then
  passed 'curl is installed.'
  url=$(bootstrap_url ${usesInstaller ? shell.installerPath : upgraderPath(settings)})
  status=$(curl --silent --show-error --globoff --max-time 10 --output /dev/null \\
    --write-out '%{http_code}' "$url") || status=none
  case $status in
    200) passed 'The bootstrap node answers.' ;;
    none) failed "The bootstrap node did not answer at $url." ;;
    *) failed "${shell.failures.httpStatus}" ;;
  esac
else
  failed '${shell.failures.curl}'
fi
`;
}

const beforeInstall = `  if ! is_installed; then
    passed 'DC/OS is not installed yet.'
  elif [[ -e ${shell.unfinishedMarker} ]]; then
    failed '${shell.failures.unfinished}'
  else
    passed 'DC/OS is installed already, so an install leaves this host alone.'
    step '${shell.steps.alreadyInstalled}'
  fi`;

const beforeUpgrade = `  if is_installed; then
    passed 'DC/OS is installed.'
  else
    failed 'DC/OS is not installed, so there is nothing to upgrade.'
  fi`;
