import type { Fault, ValueType } from '../language.ts';
import { nearMiss } from '../near-miss.ts';
import { addressOf } from '../networking/addresses.ts';
import { specifierFault } from '../systemd/specifiers.ts';
import { matching, mistakenFor, oneOf } from '../values.ts';
import { wordsOf } from '../words.ts';

/** Values reach Podman through the service's command line, so systemd expands them and Podman refuses a wrong one. */
export function argument(type: ValueType = {}): ValueType {
  return {
    ...type,
    expandsSpecifiers: true,
    expandsVariables: true,
    check(value) {
      const percent = specifierFault(value, true);
      if (percent || /%[^%]/.test(value)) return percent;
      // The generator takes the quotes off a key that has one value, and not off one that repeats.
      const fault = type.check?.(type.repeats || type.hasWords ? value : unquoted(value));
      return fault && { isFatal: true, ...fault };
    },
  };
}

export function unquoted(value: string): string {
  return value.replace(/^"(.*)"$/s, '$1');
}

export const flag: ValueType = {
  takes: '`true` or `false`',
  options: ['true', 'false'],
  check(value) {
    if (/^(1|0|yes|no|true|false|on|off|n|f)$/i.test(unquoted(value))) return undefined;
    return { outcome: 'Podman reads it as `false`.', instead: nearMiss(value, ['true', 'false']) };
  },
};

const policies = mistakenFor(oneOf('registry local', /^(image|disabled)$/), {
  true: 'registry',
  yes: 'registry',
});

/** It becomes a label, which only `podman auto-update` reads. */
export const updatePolicy: ValueType = {
  ...policies,
  check(value) {
    const fault = policies.check?.(unquoted(value));
    return fault && { ...fault, outcome: 'The container is never updated.' };
  },
};

const pathStep = /[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*/.source;
const reference = new RegExp(
  `^(?:[\\w.-]+(?::\\d+)?/|\\[[\\da-f:]+\\](?::\\d+)?/)?${pathStep}(?:/${pathStep})*(?::\\w[\\w.-]{0,127})?(?:@\\w+:[\\da-f]{32,})?$`,
);

export const image: ValueType = {
  takes: 'an image such as `docker.io/library/nginx:1.27`, or an .image or .build Quadlet',
  check(value) {
    const hasTransport =
      /^(docker|docker-archive|docker-daemon|oci|oci-archive|dir|containers-storage):/.test(value);
    if (hasTransport || /^\S+\.(image|build)$/.test(value) || reference.test(value)) return undefined;
    const bare = value.replace(/^https?:\/\/|^'|'$/g, '');
    return { instead: reference.test(bare) ? bare : undefined };
  },
};

/** The host's side of a `PublishPort=` or a `--publish`. */
export interface PublishedPorts {
  /** Unset for all of the host's addresses. */
  address?: string;
  /** Unset where Podman picks one. */
  ports?: [first: number, last: number];
  protocol: string;
}

export function publishedPortsOf(value: string): PublishedPorts | undefined {
  const [, host, outer, inner, protocol = 'tcp'] =
    /^(?:(?:(\[[^\]]+\]|[^:]*):)?([\d-]*):)?([\d-]+)(?:\/((?:,?(?:tcp|udp|sctp))+))?$/i.exec(value) ?? [];
  const address = host?.replace(/^\[|\]$/g, '') || undefined;
  const [ports, targets] = [outer && outer !== '0' ? portRange(outer) : undefined, portRange(inner ?? '')];
  if (!targets || (address && !addressOf(address)) || (outer && outer !== '0' && !ports)) return undefined;
  const isEverywhere = address === '0.0.0.0' || address === '::';
  return { address: isEverywhere ? undefined : address, ports, protocol: protocol.toLowerCase() };
}

function portRange(text: string): [number, number] | undefined {
  const [first = 0, last = first, ...more] = text.split('-').map(Number);
  return first >= 1 && last >= first && last <= 65535 && more.length === 0 ? [first, last] : undefined;
}

export const publishedPort: ValueType = {
  takes: 'one `host:container` pair, such as `8080:80` or `127.0.0.1:53:53/udp`',
  repeats: true,
  check(value) {
    if (publishedPortsOf(value)) return undefined;
    const bare = value.replace(/["' ]/g, '');
    return { instead: publishedPortsOf(bare) && !/\d \d/.test(value) ? bare : undefined };
  },
};

export const volume: ValueType = {
  takes: '`source:/path/in/container`, and then any `:options`',
  repeats: true,
  check(value): Fault | undefined {
    const [first = '', target = first, options = ''] = value.split(':');
    if (/^["']/.test(value)) return { instead: value.replace(/^(["'])(.*)\1$/, '$2') };
    if (first.startsWith('~'))
      return { reason: 'No shell replaces `~`. The home folder is `%h`.', instead: `%h${value.slice(1)}` };
    return target.startsWith('/') && !/\s/.test(options) && !/\s#\s/.test(value) ? undefined : {};
  },
};

export const resourceName = matching(/^[a-zA-Z\d][\w.-]*$/, 'a name of letters, digits, `_`, `.` and `-`');

export const duration = matching(
  /^(disable|0|(\d+(\.\d+)?(ns|us|ms|s|m|h))+)$/,
  'a duration with its unit, such as `30s` or `1m30s`',
);

export const size = matching(/^\d+(\.\d+)? ?[kmgtp]?i?b?$/i, 'a size such as `512m` or `2g`');

export const pod: ValueType = {
  takes: 'a .pod Quadlet’s file name',
  check: (value) =>
    value.endsWith('.pod') ? undefined : { instead: /^[\w@-]+$/.test(value) ? `${value}.pod` : undefined },
};

/** A bare name is allowed, and takes the host's value, so only what can be no name is surely a split value. */
export const variables: ValueType = {
  takes: '`NAME=value`, in quotes if it has spaces',
  repeats: true,
  hasWords: true,
  check(value) {
    const [first, ...others] = wordsOf(value.replace(/\s#[^"']*$/, ''));
    const [colon, name] = /^(\w+): +(?=[^\s"']+$)/.exec(value) ?? [];
    if (colon)
      return {
        isFatal: false,
        reason: 'A variable is written `NAME=value`.',
        outcome: `${name} isn’t set.`,
        instead: value.replace(colon, `${name}=`),
      };
    const stray = others.find(
      ({ text }) => !text.includes('=') && !/^[A-Z_][A-Z\d_]*\*?$|_proxy$/.test(text),
    );
    if (!stray || !first?.text.includes('=')) return undefined;
    const end = others.at(-1)?.to ?? 0;
    const splices = [
      { from: 0, to: 0, insert: '"' },
      { from: end, to: end, insert: '"' },
    ];
    const isOneValue = !/["'\\]/.test(value) && others.every(({ text }) => !text.includes('='));
    return {
      part: stray,
      isFatal: false,
      reason: 'A space ends a value unless it is in quotes.',
      outcome: `The value is cut off before \`${stray.raw}\`.`,
      fix: isOneValue ? { title: 'Put the assignment in quotes', splices } : undefined,
    };
  },
};
