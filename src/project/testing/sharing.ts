import { toBytes } from '../../formats/bytes.ts';
import { importFiles } from '../import.ts';
import { inOwnFolders } from '../own-folders.ts';
import type { Project } from '../project.ts';

const provisioner = (number: number): string => `apiVersion: coder.com/v1alpha1
kind: CoderProvisioner
metadata:
  name: pool-${number}
spec:
  controlPlaneRef:
    name: main
`;

const ctConfig = (number: number): string => `data "ct_config" "node_${number}" {
  content = templatefile("\${path.module}/node.yaml", { host = "node-${number}" })
}
`;

const config = `variant: flatcar
version: 1.0.0
storage:
  files:
    - path: /etc/hostname
      contents:
        inline: \${host}
`;

const numbers = (count: number): number[] => Array.from({ length: count }, (_, at) => at);

/** The texts of many resources that share a file, and a form edit that fits each of them. */
export const sharedFiles = {
  'provisioners in one file': {
    texts: (count: number) => ({ 'pools.yaml': numbers(count).map(provisioner).join('---\n') }),
    operation: { path: ['spec', 'replicas'], value: 3 },
  },
  'ct_configs in one module': {
    texts: (count: number) => ({ 'main.tf': numbers(count).map(ctConfig).join('\n'), 'node.yaml': config }),
    operation: { path: ['strict'], value: true },
  },
};

export function importTexts(texts: Record<string, string>): Project {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: toBytes(text) }));
  return inOwnFolders('shared', importFiles(files).imported);
}
