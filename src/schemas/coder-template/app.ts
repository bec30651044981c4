import { z } from 'zod';
import { toBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression, isInterpolated } from '../../formats/expression.ts';
import { parseGoUrl } from '../../formats/go-url.ts';
import { code, group, number, select, text, toggle, type ValueOf, variant } from '../builders.ts';
import { hyphenated } from './agent.ts';
import {
  agentField,
  coder2,
  countField,
  error,
  fileField,
  iconField,
  labelField,
  only2,
  only06,
  orderField,
  setTo,
} from './common.ts';

function upToBytes(limit: number): z.ZodType<string, string> {
  return z.string().refine((value) => toBytes(value).length <= limit, `Shorten this to ${limit} bytes.`);
}

const healthcheck = group(
  {
    url: text({ label: 'URL', example: 'http://localhost:8080/healthz', required: true, expression: true }),
    interval: number({
      label: 'Interval',
      help: 'The time between checks.',
      unit: 'seconds',
      example: '5',
      required: true,
      expression: true,
    }),
    threshold: number({
      label: 'Threshold',
      help: 'How many checks in a row must fail before the app counts as unhealthy.',
      example: '6',
      required: true,
      expression: true,
    }),
  },
  {
    label: 'Health check',
    help: "Keeps the app's button disabled until this URL answers.",
    optional: true,
    common: true,
  },
);

const shape = {
  label: variant(labelField, { example: 'preview' }),
  agent: agentField,
  slug: text({
    label: 'Slug',
    help: "Part of the app's address, and unique in the template. Follows the name, if left out.",
    expression: true,
  }),
  display_name: text({ label: 'Display name', example: 'Preview', common: true, expression: true }),
  name: text({
    label: 'Old-style name',
    help: 'Deprecated: use the display name.',
    targets: only06,
    expression: true,
    when: () => false,
  }),
  icon: iconField,
  url: text({
    label: 'URL',
    help: 'An address inside the workspace, which Coder proxies. An app has a URL or a command.',
    example: 'http://localhost:8080',
    common: true,
    expression: true,
  }),
  command: code({
    label: 'Command',
    help: 'Runs in a web terminal when the app is opened.',
    example: 'htop',
    language: 'shell',
    common: true,
    expression: true,
  }),
  external: toggle({
    label: 'External link',
    help: "Opens the URL from the user's own machine, with no proxy.",
    default: false,
    section: 'Access',
    expression: true,
  }),
  subdomain: toggle({
    label: 'Own subdomain',
    help: 'Serves the app on a subdomain instead of a path. The deployment needs a wildcard address.',
    default: false,
    section: 'Access',
    expression: true,
  }),
  relative_path: toggle({
    label: 'Relative path',
    help: 'Deprecated: use the subdomain switch.',
    targets: only06,
    section: 'Access',
    expression: true,
    when: () => false,
  }),
  share: select(['owner', 'authenticated', 'public'], {
    label: 'Shared with',
    optionLabels: {
      owner: 'The owner only',
      authenticated: 'Anyone signed in',
      public: 'Anyone, without signing in',
    },
    default: 'owner',
    section: 'Access',
    expression: true,
  }),
  open_in: select(['slim-window', 'tab'], {
    label: 'Opens in',
    default: 'slim-window',
    targets: only2,
    section: 'Dashboard',
    expression: true,
  }),
  group: text({
    label: 'Group',
    help: 'Apps of one group share a menu.',
    example: 'Editors',
    targets: only2,
    section: 'Dashboard',
    expression: true,
    check: upToBytes(64),
  }),
  tooltip: text({
    label: 'Tooltip',
    help: 'Markdown, shown on hover.',
    targets: only2,
    section: 'Dashboard',
    expression: true,
    check: upToBytes(2048),
  }),
  hidden: toggle({
    label: 'Hidden',
    help: 'Keeps the app reachable, with no button.',
    default: false,
    targets: only2,
    section: 'Dashboard',
    expression: true,
  }),
  order: variant(orderField, { targets: only2, section: 'Dashboard' }),
  healthcheck,
  count: variant(countField, { section: 'Terraform' }),
  file: variant(fileField, { section: 'Terraform' }),
};

export type App = { [Key in keyof typeof shape]?: ValueOf<(typeof shape)[Key]> };

export const app = group(shape, {
  label: 'App',
  rules: (value, { target }) => [
    ...checkSlug(value),
    ...checkConflicts(value, target),
    ...(target === coder2 ? checkDisplay(value) : []),
  ],
});

export function slugFor(name: string): string {
  return hyphenated(name).toLowerCase();
}

function checkSlug({ label, slug }: App): Diagnostic[] {
  const written = slug ?? (label === undefined ? undefined : slugFor(label));
  if (typeof written !== 'string') return [];
  const mended = slugFor(written);
  if (mended === written && mended !== '') return [];
  const fix = mended ? setTo(`Change to ${mended}`, ['slug'], mended) : undefined;
  return [
    error(
      'app-slug',
      'A slug has lower-case letters and digits, with single hyphens between them.',
      ['slug'],
      fix,
    ),
  ];
}

/** The provider refuses these pairs whatever their values, so even `subdomain = false` counts. An expression may be null. */
const conflicts: readonly { keys: [keyof App, keyof App]; target?: string }[] = [
  { keys: ['url', 'command'] },
  { keys: ['command', 'healthcheck'] },
  { keys: ['command', 'subdomain'], target: coder2 },
  { keys: ['external', 'command'] },
  { keys: ['external', 'healthcheck'] },
  { keys: ['external', 'subdomain'] },
  { keys: ['external', 'share'] },
  { keys: ['display_name', 'name'] },
  { keys: ['subdomain', 'relative_path'] },
];

function checkConflicts(value: App, target: string): Diagnostic[] {
  return conflicts
    .filter((conflict) => (conflict.target ?? target) === target)
    .filter(({ keys }) => keys.every((key) => value[key] !== undefined && !isExpression(value[key])))
    .map(({ keys: [first, second] }) => ({
      ...error('app-conflict', `An app can't have both ${first} and ${second}. Clear one of them.`, [second]),
      related: [[first]],
    }));
}

/** Coder passes over an empty URL. Of one with insertions, the start may show that it has no scheme. */
function isNoLink(url: App['url']): boolean {
  if (isInterpolated(url))
    return typeof url.parts[0] === 'string' && /^([^:]*\/|localhost:)/.test(url.parts[0]);
  if (typeof url !== 'string' || url === '') return false;
  const { scheme, host } = parseGoUrl(url) ?? {};
  return !scheme || !host || host.startsWith(':');
}

function checkDisplay(value: App): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (typeof value.display_name === 'string' && toBytes(value.display_name).length > 64) {
    found.push(error('invalid-value', 'Shorten this to 64 bytes.', ['display_name']));
  }
  if (value.external === true && isNoLink(value.url)) {
    found.push(
      error('invalid-value', 'An external link needs a scheme and a host, as in https://example.com.', [
        'url',
      ]),
    );
  }
  for (const key of ['display_name', 'icon', 'order'] as const) {
    if (value.hidden !== true || !value[key]) continue;
    const message = `A hidden app has no button, so ${key} does nothing.`;
    found.push({
      severity: 'warning',
      code: 'hidden-app',
      message,
      path: [key],
      fix: setTo('Remove it', [key], undefined),
    });
  }
  return found;
}
