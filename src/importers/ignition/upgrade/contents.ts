import { toText } from '../../../formats/bytes.ts';
import { decodeDataUrl } from '../../../formats/data-url.ts';
import { escapeTemplate } from '../../../formats/expression.ts';
import { gunzip } from '../../../formats/gzip/gunzip.ts';
import { respellUrl } from '../../../renderers/ignition/clc/go-text.ts';
import { hashOf } from '../../../renderers/ignition/clc/translate.ts';
import type { ButaneConfig } from '../../../schemas/ignition/butane/config.ts';
import type { Contents } from '../../../schemas/ignition/butane/contents.ts';
import type { ClcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { ClcFile } from '../../../schemas/ignition/clc/files.ts';
import type { ClcReference } from '../../../schemas/ignition/clc/ignition.ts';
import { type Context, joinBy } from './context.ts';

/** A file's contents; `undefined` where Butane has no way to get them. */
export function upgradeContents({ path, contents = {} }: ClcFile, context: Context): Contents | undefined {
  const { inline = '', local, remote = {} } = contents;
  const common = {
    compression: remote.compression || undefined,
    verification: { hash: hashOf(remote.verification) },
  };
  if (local) return { local, ...common };
  if (!remote.url) return { inline, ...common };
  const unpacked = common.compression === 'gzip' ? unpackedText(remote.url) : undefined;
  if (unpacked !== undefined) {
    context.changed(`File ${path}`, 'It is now plain text. Butane encodes and compresses it.');
    return {
      inline: context.template ? escapeTemplate(unpacked) : unpacked,
      verification: common.verification,
    };
  }
  const source = context.template ? remote.url : respellUrl(remote.url);
  return isFetchable(source, `File ${path}`, context) ? { source, ...common } : undefined;
}

const maxUnpackedBytes = 2 ** 20;

function unpackedText(url: string): string | undefined {
  const packed = decodeDataUrl(url);
  const bytes = packed && gunzip(packed, maxUnpackedBytes);
  return bytes && toText(bytes);
}

export function upgradeIgnition({ ignition = {} }: ClcConfig, context: Context): ButaneConfig['ignition'] {
  const { config = {}, security, timeouts } = ignition;
  const references = (listed: ClcReference[] | undefined): Contents[] =>
    joinBy(
      listed,
      ({ source }) => source,
      (earlier) => earlier,
    ).flatMap(({ source, verification }) =>
      source && isFetchable(source, source, context)
        ? { source, verification: { hash: hashOf(verification) } }
        : [],
    );
  const merge = references(config.append);
  const [replace] = references(config.replace && [config.replace]);
  if (merge.length > 0) {
    context.changed(
      'ignition.config.append',
      "It is now `merge`: an entry with the same path or name overrides this config's.",
    );
  }
  return {
    config: { merge, replace },
    timeouts,
    security: { tls: { certificate_authorities: references(security?.tls?.certificate_authorities) } },
  };
}

function isFetchable(source: string, what: string, context: Context): boolean {
  if (!/^oem:/i.test(source)) return true;
  context.dropped(
    what,
    `Butane refuses ${source}, as it has no oem: URLs. Embed the contents, or serve them.`,
  );
  return false;
}
