import { fileNameOf } from '../../formats/file-path.ts';
import { freeName } from '../../formats/free-name.ts';
import type { Container } from './container.ts';

/** What stands for each path beside the pasted file, so that containers which shared one still do. */
export type StandIns = Map<string, string>;

const besideThePaste = /^(\.\.?|~|\$PWD|\$\{PWD\}|\$\(pwd\))(?:\/([^:]*))?(:.*)$/;
const fileName = /(\w\.(conf|cfg|ini|toml|ya?ml|json|xml|sh|sql|pem|crt|key|txt|html)|\.env|Caddyfile)$/;
/** The image has these, and `:Z` would relabel them for one container and so take them from the system. */
const systemPath = /^\/((dev|proc|sys|usr|lib|boot|run|var\/run|var\/log|etc\/localtime)(\/[^:]*)?|etc\/?)?:/;

/** A pasted volume as the machine can mount it. */
export function carriedVolume(
  { file: { config, stem } }: Container,
  text: string,
  standIns: StandIns,
  note: (text: string) => void,
): string {
  const [, start = '', written = '', rest] = besideThePaste.exec(text) ?? [];
  if (rest) {
    const relative = written.replace(/\/+$/, '');
    const source = `${/pwd/i.test(start) ? '.' : start}/${relative}`;
    // A volume is a folder, and a container with one in place of a file doesn't start.
    const isFile = fileName.test(relative);
    const wanted = isFile
      ? `/etc/${stem}/${fileNameOf(relative)}`
      : `${stem}-${relative.replace(/[^\w.-]+/g, '-').replace(/^[.-]+|-$/g, '') || 'data'}`;
    const standIn = standIns.get(source) ?? freeName(wanted, (name) => [...standIns.values()].includes(name));
    standIns.set(source, standIn);
    note(
      isFile
        ? `\`${text}\` is a file beside the pasted one. Add it to the config as \`${standIn}\`.`
        : `\`${text}\` is beside the pasted file, so it became the empty volume \`${standIn}\`.`,
    );
    return standIn + rest;
  }
  if (config.system !== 'fcos') return text;
  if (/^(\/var)?\/run\/docker\.sock:/.test(text))
    note(`\`${text}\` is Docker’s socket, which shows none of Podman’s containers.`);
  else if (/^\/[^:]*:[^:]*(:r[ow])?$/.test(text) && !systemPath.test(text))
    note(`\`${text}\` has to exist on the machine, and may need \`:Z\` under SELinux.`);
  return text;
}
