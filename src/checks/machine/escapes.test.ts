import { expect, test } from 'vitest';
import { applyEdits } from '../../formats/diagnostic.ts';
import { problemsOf, resourceOf } from '../ignition/testing/cases.ts';

const flatcar = { variant: 'flatcar', version: '1.1.0' };
const script = (text) => ({
  storage: { files: [{ path: '/opt/a', contents: { inline: `#!/bin/sh\n${text}\n` } }] },
});
const unit = (text) => ({ systemd: { units: [{ name: 'a.service', contents: `[Service]\n${text}\n` }] } });
const found = (values) => problemsOf(resourceOf(values), 'leftover-escape');

test.each([
  [script, "echo $${USER} \"it's $${HOME:-/}\" '$${kept}'", "echo ${USER} \"it's ${HOME:-/}\" '$${kept}'"],
  [script, 'cat <<EOF\n$${A}\nEOF\necho $${B}', 'cat <<EOF\n$${A}\nEOF\necho ${B}'],
  [unit, 'ExecStart=/bin/etcd \\\n  --name $${NAME}', 'ExecStart=/bin/etcd \\\n  --name ${NAME}'],
])('with the template off, an escape is advice with a fix (%#)', (holder, text, fixed) => {
  const values = { config: { ...flatcar, ...holder(text) } };
  const [{ fix }] = found(values);
  expect(applyEdits(values, fix.edits)).toEqual({ config: { ...flatcar, ...holder(fixed) } });
  expect(found({ ...values, template: { enabled: true } })).toEqual([]);
});

test.each([
  script('echo $$ ${USER} # $${USER}'),
  script("cat > compose.yaml <<'EOF'\ncommand: $${A}\nEOF"),
  unit("ExecStart=/bin/bash -c \\\n  'echo $${USER}'"),
  { storage: { files: [{ path: '/etc/compose.yaml', contents: { inline: 'command: $${A}' } }] } },
])('text for a program that has the same escape is left alone (%#)', (config) => {
  expect(found({ config: { ...flatcar, ...config } })).toEqual([]);
});
