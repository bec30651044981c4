import { describe, expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { applyFix, editSource } from '../../project/testing/edit.ts';
import {
  agent,
  filesOf,
  find,
  fixed,
  imported,
  mainOf,
  problemsOf,
  template,
} from '../../renderers/coder-template/testing/templates.ts';

const starting = (startup_script, os = 'linux') => template({ agents: [{ ...agent, os, startup_script }] });
const agentText = (rest = '') =>
  `resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n${rest}}\n`;
const heredoc = (line) => agentText(`\n  startup_script = <<-EOT\n    set -e\n    ${line}\n  EOT\n`);

describe('scripts', () => {
  test.each([
    ['crlf-script', 'a\r\nb\r\n', 'a\nb\n'],
    [
      'background-output',
      'server --port 1 &\necho up\n',
      'server --port 1 >/tmp/server.log 2>&1 &\necho up\n',
    ],
    [
      'background-output',
      'A=1 nohup /opt/web \\\n  "a & b"& # go',
      'A=1 nohup /opt/web \\\n  "a & b" >/tmp/web.log 2>&1& # go',
    ],
    ['background-output', 'a >>log &\nb 2>/dev/null &', 'a >>log 2>&1 &\nb 2>/dev/null >/tmp/b.log &'],
    ['background-output', 'while true; do a; done &', 'while true; do a; done >/tmp/background.log 2>&1 &'],
    [
      'background-output',
      { parts: ['🔥; web ', { expr: 'path.module' }, ' &'] },
      { parts: ['🔥; web ', { expr: 'path.module' }, ' >/tmp/web.log 2>&1 &'] },
    ],
    ['escaped-twice', 'echo $${U:-x} $$(id) %%{http_code}', 'echo ${U:-x} $(id) %{http_code}'],
    [
      'value-as-text',
      'echo ${data.coder_workspace.me.name}!',
      { parts: ['echo ', { expr: 'data.coder_workspace.me.name' }, '!'] },
    ],
  ])('%s in %j', (code, wrong, right) => {
    expect(fixed(starting(wrong), code).values).toEqual(starting(right).values);
  });

  test.each([
    'a >log 2>&1 &',
    'a &>/dev/null &',
    'a && b',
    'a 2>&1 | tee log',
    'curl "http://x?a&b" \'c & d\' e\\&f # g &',
    'a &\nb &\nwait',
    'exec >/tmp/log 2>&1\na &',
    'cat <<EOF\na &\nEOF\n',
    'echo $((1 & 2))',
    'echo $$ /tmp/a.$$ ${U:-x} %{http_code} $(id)',
  ])('%j is fine', (script) => expect(problemsOf(starting(script))).toEqual([]));

  test('a pipeline in the background has no one fix', () => {
    const [{ code, fix }] = renderResource(starting('a | tee log &')).diagnostics;
    expect([code, fix]).toEqual(['background-output', undefined]);
  });

  test('Windows scripts are left alone', () =>
    expect(problemsOf(starting('& a.exe\r\nb &\r\n', 'windows'))).toEqual([]));

  test('a fix to an imported script changes one line', () => {
    expect(mainOf(fixed(imported(heredoc('web &')), 'background-output'))).toBe(
      heredoc('web >/tmp/web.log 2>&1 &'),
    );
  });

  test('a heredoc in a CRLF file is fixed with the file', () => {
    expect(mainOf(fixed(imported(heredoc('a').replaceAll('\n', '\r\n')), 'crlf-script'))).toBe(heredoc('a'));
    expect(problemsOf(imported(agentText().replaceAll('\n', '\r\n')))).toEqual([]);
  });

  test('a script file with CRLF is found through file()', () => {
    const files = {
      'main.tf': agentText('  startup_script = file("${path.module}/up.sh")\n'),
      'up.sh': 'a\r\n',
      'unused.sh': 'b\r\n',
    };
    expect(filesOf(fixed(imported(files), 'crlf-script'))).toEqual({ ...files, 'up.sh': 'a\n' });
  });
});

describe("a script's own syntax, read as Terraform's", () => {
  test('is escaped exactly once when it is typed', () => {
    expect(mainOf(starting('echo ${U:-x} %{http_code} $(id)'))).toContain(
      '"echo $${U:-x} %%{http_code} $(id)"',
    );
  });

  test('is named, and escaped by the fix, where it keeps a file from parsing', () => {
    const text = heredoc('echo ${U:-x} $${OK:-y} $(id) %{http_code} ${#list[@]} ${path.module}');
    const [{ code, message, line, fix }] = find({ 'main.tf': text }).failures;
    expect([code, line]).toEqual(['unescaped-template', 7]);
    expect(message).toContain('Write $${U:-x}');
    const mended = applyFix(editSource(imported(agentText()), 'main.tf', text), fix);
    expect(mainOf(mended)).toBe(
      heredoc('echo $${U:-x} $${OK:-y} $(id) %%{http_code} $${#list[@]} ${path.module}'),
    );
  });

  test('is escaped by the fix where it parses as a reference', () => {
    expect(mainOf(fixed(imported(heredoc('cd ${HOME}')), 'unescaped-template'))).toBe(heredoc('cd $${HOME}'));
  });

  test("isn't blamed for another syntax error", () => {
    expect(find({ 'main.tf': `# \${U:-x}\n${agentText()}}` }).failures[0].code).toBe('hcl-syntax');
  });
});

test('five-field cron is a warning that gives both readings', () => {
  const scheduled = (cron) => template({ scripts: [{ label: 'job', script: 'true', cron }] });
  const [{ severity, message }] = renderResource(scheduled('0 22 * * *')).diagnostics;
  expect(severity).toBe('warning');
  expect(message).toMatch(/22 minutes past the hour.*At 22:00/);
  expect(fixed(scheduled('0 22 * * *'), 'five-field-cron').values).toEqual(scheduled('0 0 22 * * *').values);
});

describe('docker-localhost', () => {
  const container = (script, rest = '') =>
    `${agentText()}\nresource "docker_container" "box" {\n  image      = "a"\n  entrypoint = ["sh", "-c", ${script}]\n${rest}}\n`;
  const plain = 'coder_agent.main.init_script';
  const replaced = `replace(${plain}, "/localhost|127\\\\.0\\\\.0\\\\.1/", "host.docker.internal")`;
  const host = '\n  host {\n    host = "host.docker.internal"\n    ip   = "host-gateway"\n  }\n';

  test.each([container(plain), container(plain, host), container(replaced)])('is fixed in %#', (text) => {
    expect(mainOf(fixed(imported(text), 'docker-localhost'))).toBe(container(replaced, host));
  });

  test.each([
    container(plain, '  network_mode = "host"\n'),
    `provider "docker" {\n  host = "ssh://deploy@example.com"\n}\n${container(plain)}`,
  ])('is left alone in %#', (text) => expect(problemsOf(imported(text))).toEqual([]));
});

describe('agent-arch', () => {
  const machine = (type, setting) =>
    `${agentText()}\nresource "${type}" "box" {\n  ${setting}\n  user_data = "TOKEN=\${coder_agent.main.token}"\n}\n`;

  test.each([
    ['aws_instance', 'instance_type = "t4g.small"', 'instance_type = "g4dn.xlarge"'],
    ['google_compute_instance', 'machine_type = "t2a-standard-1"', 'machine_type = "t2d-standard-1"'],
    ['azurerm_linux_virtual_machine', 'size = "Standard_D2ps_v5"', 'size = "Standard_D2s_v5"'],
    ['hcloud_server', 'server_type = "cax11"', 'server_type = "cpx11"'],
    [
      'kubernetes_pod',
      'node_selector = { "kubernetes.io/arch" = "arm64" }',
      'node_selector = { pool = "arm64" }',
    ],
  ])('in a hand-written %s', (type, arm, intel) => {
    expect(mainOf(fixed(imported(machine(type, arm)), 'agent-arch'))).toBe(
      machine(type, arm).replace('"amd64"', '"arm64"'),
    );
    expect(problemsOf(imported(machine(type, intel)))).toEqual([]);
  });

  test('points at both fields, and has no fix where the options are mixed', () => {
    const option = ['t3.large', 't4g.large'].map((value) => ({ name: value, value }));
    const compute = { ec2: { instance_type: { expr: 'data.coder_parameter.size.value' } } };
    const [found] = renderResource(
      template({ compute, parameters: [{ label: 'size', option }] }),
    ).diagnostics;
    expect(found).toMatchObject({
      code: 'agent-arch',
      path: ['agents', 0, 'arch'],
      related: [['compute', 'ec2', 'instance_type']],
    });
    expect(found.fix).toBeUndefined();
  });
});

describe("the form's compute", () => {
  const pod = (values, agents = [agent]) =>
    template({ compute: { kubernetes: { image: 'a', ...values } }, agents });

  test('agent-wiring', () => {
    expect(fixed(pod({}, [{ ...agent, auth: 'aws-instance-identity' }]), 'agent-wiring').values).toEqual(
      pod({}).values,
    );
    expect(problemsOf(pod({}, [{ ...agent, auth: 'token' }]))).toEqual([]);
  });

  test('idle-agent', () => {
    const idle = pod({}, [agent, { ...agent, label: 'db' }]);
    expect(problemsOf(idle)).toEqual(['idle-agent agents.1.label']);
    const raw = 'resource "a_b" "c" {\n  script = coder_agent.db.init_script\n}';
    expect(problemsOf({ ...idle, values: { ...idle.values, raw } })).toEqual([]);
  });

  test('workspace-milli-bytes', () => {
    const limited = (memory) => pod({ limits: { cpu: '512m', memory } });
    expect(fixed(limited('512m'), 'workspace-milli-bytes').values).toEqual(limited('512Mi').values);
  });

  test('workspace-request-above-limit', () => {
    const requesting = (cpu) => pod({ requests: { cpu }, limits: { cpu: '1' } });
    expect(problemsOf(requesting('1001m'))).toEqual([
      'workspace-request-above-limit compute.kubernetes.requests.cpu',
    ]);
    expect(problemsOf(requesting('1000m'))).toEqual([]);
  });
});

test.each([
  ['background-output', 'server &'],
  ['escaped-twice', 'echo $$(id)'],
  ['value-as-text', 'echo $${var.name}'],
])('%s is on its own line of a heredoc', (code, line) => {
  expect(renderResource(imported(heredoc(line))).diagnostics).toMatchObject([
    { code, line: 7, path: ['agents', 0, 'startup_script'] },
  ]);
});

describe('hand-written Kubernetes resources', () => {
  const pod = (requests, limits) =>
    `${agentText()}resource "kubernetes_pod" "a" {\n  spec {\n    container {\n      image = "a"\n      args  = [coder_agent.main.init_script]\n      resources {\n        requests = { ${requests} }\n        limits   = { ${limits} }\n      }\n    }\n  }\n}\n`;

  test('512m is fixed in place, and is no limit to compare with', () => {
    const resource = imported(pod('memory = "256Mi"', '"memory" = "512m"'));
    expect(mainOf(fixed(resource, 'workspace-milli-bytes'))).toBe(
      pod('memory = "256Mi"', '"memory" = "512Mi"'),
    );
  });

  test('a request above its limit is found', () => {
    expect(renderResource(imported(pod('cpu = 4', 'cpu = "500m"'))).diagnostics).toMatchObject([
      { code: 'workspace-request-above-limit', line: 11 },
    ]);
    expect(problemsOf(imported(pod('cpu = "500m"', 'cpu = path.root')))).toEqual([]);
  });
});
