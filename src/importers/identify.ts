import type { Diagnostic } from '../formats/diagnostic.ts';
import { parseHcl } from '../formats/hcl/parse.ts';
import { nodeAt, textAt } from '../formats/yaml/nodes.ts';
import { readYaml } from '../formats/yaml/read.ts';
import { describeBytes } from './encoding.ts';
import type { InputFile } from './importer.ts';
import { likelihoodOf } from './signs.ts';
import { hasGoActions } from './templating/go-template.ts';

type Verdict = Pick<Diagnostic, 'message' | 'line' | 'column'>;

const terraformBlock = /^(resource|data|module|variable|provider|locals|terraform|output)\b.*\{/m;
const unitSection =
  /^\uFEFF?\[(Unit|Service|Timer|Socket|Mount|Container|Pod|Volume|Network|Kube|Image|Build)\]\r?$/m;

/** A name for text that came without one, which tells the importers its language. */
export function nameForText(text: string): string {
  const start = text.trimStart();
  if (start.startsWith('{')) return start.includes('"formatVersion"') ? 'kindling.json' : 'config.ign';
  if (start.startsWith('#cloud-config')) return 'cloud-config.yaml';
  return terraformBlock.test(start) ? 'main.tf' : 'config.yaml';
}

/** Says what a file seems to be, once no importer has taken it. */
export function identify({ path, bytes, text }: InputFile): Verdict {
  if (text === undefined) return { message: describeBytes(bytes) };
  const start = text.trimStart();
  if (start === '') return { message: 'It is empty.' };
  if (start.startsWith('#!'))
    return { message: "It is a script. Put it in a resource's file or script field." };
  if (/\.(md|txt|html)$/i.test(path)) return { message: 'It is a document, not a config.' };
  if (/\.(tf|tfvars|hcl)$/.test(path) || terraformBlock.test(text)) return describeHcl(path, text);
  if (unitSection.test(text))
    return { message: 'It is a systemd unit or a Quadlet, and no config here names it as a local file.' };
  if (hasGoActions(text)) {
    return {
      message:
        'It is a Go template ({{ … }}), as Helm and Matchbox use. Render it first, and import the result.',
    };
  }
  if (/\.json$/i.test(path)) return describeYaml(text, 'JSON');
  // Any other language would be called broken YAML.
  if (!likelihoodOf(path) || /^\[[\w .-]+\]\r?\n\s*[\w.-]+ *=/m.test(text))
    return { message: "It isn't a config that Kindling knows." };
  return describeYaml(text, start.startsWith('{') ? 'JSON' : 'YAML');
}

function describeHcl(path: string, text: string): Verdict {
  const { error } = parseHcl(text);
  if (error)
    return {
      line: error.line,
      column: error.column,
      message: `It is Terraform with broken syntax: ${error.message}`,
    };
  if (!path.endsWith('.tf'))
    return { message: 'It is HCL, but Terraform reads only files whose name ends in .tf.' };
  return {
    message:
      'It is Terraform with no coder_* block, no ct_config, no cloud-config in a heredoc, and no call of the CoreOS or DC/OS module.',
  };
}

function describeYaml(text: string, language: string): Verdict {
  const { root, diagnostics } = readYaml(text);
  const [fault] = diagnostics;
  if (fault)
    return {
      line: fault.line,
      column: fault.column,
      message: `It is ${language} that can't be read: ${fault.message}`,
    };
  if (root?.type !== 'map')
    return { message: 'It is plain text or a list, not a config that Kindling knows.' };
  const kind = nodeAt(root, 'apiVersion') && textAt(root, 'kind');
  if (kind)
    return {
      message: `It is a Kubernetes ${kind}. Of Kubernetes resources, Kindling reads CoderProvisioner and MachineConfig.`,
    };
  const network = nodeAt(root, 'network') ?? root;
  if (nodeAt(network, 'version') && (nodeAt(network, 'ethernets') ?? nodeAt(network, 'config', 0, 'type')))
    return {
      message:
        "It is a network config. Kindling reads one named network-config beside cloud-init's user data.",
    };
  if (nodeAt(root, 'services')) return { message: 'It looks like a Docker Compose file.' };
  return {
    message: `It is ${language}, but not Butane, a Container Linux Config, cloud-config, cloud-init, Ignition or a CoderProvisioner.`,
  };
}
