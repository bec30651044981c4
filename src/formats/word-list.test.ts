import { expect, test } from 'vitest';
import { argumentsOfList, wordsOfList } from './word-list.ts';

test.each([
  '10.0.0.1, fd00::',
  '\ufeff10.0.0.1\r\nfd00::\r\n',
  '10.0.0.1\tfd00::',
  '["10.0.0.1","fd00::"]',
  "['10.0.0.1', 'fd00::']",
  'tolist([\n  "10.0.0.1",\n  "fd00::",\n])\n',
  'agent_ips = toset([\r\n  "10.0.0.1",\r\n  "fd00::",\r\n])',
  '- 10.0.0.1\n- "fd00::"',
  'hosts:\n  # rack 1\n  - 10.0.0.1 # the old one\n  - fd00::\n',
  'hosts: [10.0.0.1, "fd00::"]',
])('%j', (text) => expect(wordsOfList(text)).toEqual(['10.0.0.1', 'fd00::']));

test.each([
  'console=ttyS0,115200 dyndbg="file a.c +p"',
  'console=ttyS0,115200 \\\r\n  dyndbg="file a.c +p"',
  '- "console=ttyS0,115200" # serial\n- dyndbg="file a.c +p"',
  `["console=ttyS0,115200", 'dyndbg="file a.c +p"']`,
])('the arguments in %j', (text) =>
  expect(argumentsOfList(text)).toEqual(['console=ttyS0,115200', 'dyndbg="file a.c +p"']),
);

test('punctuation inside a word stays', () => {
  expect(wordsOfList('-oOption=x key=value a#b')).toEqual(['-oOption=x', 'key=value', 'a#b']);
});
