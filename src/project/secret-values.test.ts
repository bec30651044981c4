import { expect, test } from 'vitest';
import { renderResource } from './render.ts';
import { withSecrets } from './secret-values.ts';

const messagesOf = (body, secrets) => {
  const variables = Object.keys(secrets).map((name) => ({ name, secret: true }));
  const values = {
    text: `variant: flatcar\nversion: 1.1.0\n${body}`,
    template: { enabled: true, variables },
  };
  const resource = { kind: 'ignition', name: 'a', target: 'ct-0.14', values };
  const { diagnostics } = renderResource(withSecrets(resource, new Map(Object.entries(secrets))));
  return diagnostics.map(({ message }) => message).join('\n');
};
const atPath = (path) => `storage:\n  files:\n    - path: ${path}\n`;

test.each([
  ['whole', atPath('${a}'), { a: 'zq1' }],
  ['cut short', 'passwd:\n  users: ${a}\n', { a: 'zq1-not-a-real-token-'.repeat(3) }],
  ['escaped', 'passwd:\n  users: ${a}\n', { a: 'zq1-not-real"zq2-not-real' }],
  ['with another inside it', atPath('${b}'), { a: 'not-real', b: 'zq1-not-real-zq2' }],
])('no message quotes a secret %s', (_, body, secrets) => {
  const messages = messagesOf(body, secrets);
  expect(messages).toContain('(a secret)');
  expect(messages).not.toContain('zq');
});
