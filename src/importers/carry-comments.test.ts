import { expect, test } from 'vitest';
import { carryComments } from './carry-comments.ts';

const successors = { write_files: 'files', permissions: 'mode', etcd2: 'etcd-member.service' };
const carry = (before, after) => carryComments({ file: 'old.yaml', before, after, successors });

test('a comment goes above the key or entry that it was about', () => {
  const before = `#cloud-config
# Workers
# of the east
coreos:
  etcd2:
    # Ask ops for a new token
    discovery: x
  units:
    # Static, for the firewall
    - name: 10-eth.network
write_files: # Secrets
  - path: /etc/a # Read by the app
    # Private
    permissions: "0600"
    content: | # One line
      # Part of the file
`;
  const after = `variant: flatcar
storage:
  files:
    - path: /etc/a
      mode: 0600
      contents:
        inline: |
          # Part of the file
    - path: /etc/systemd/network/10-eth.network
systemd:
  units:
    - name: etcd-member.service
`;
  expect(carry(before, after)).toEqual({
    notes: [],
    text: `# Workers
# of the east
variant: flatcar
storage:
  # Secrets
  files:
    # Read by the app
    # One line
    - path: /etc/a
      # Private
      mode: 0600
      contents:
        inline: |
          # Part of the file
    # Static, for the firewall
    - path: /etc/systemd/network/10-eth.network
systemd:
  units:
    # Ask ops for a new token
    - name: etcd-member.service
`,
  });
});

test('a comment with no such place is listed, and one that is there already is left alone', () => {
  const before = 'a: 1 # Kept\nunits:\n  - name: b\n  # Scheduler\n  - name: fleet.service\n# The end\n';
  const after = 'a: 1 # Kept\nunits:\n  - name: b\n';
  expect(carry(before, after)).toMatchObject({
    text: after,
    notes: [
      { what: 'The comment "# Scheduler" (old.yaml:4)' },
      { what: 'The comment "# The end" (old.yaml:6)' },
    ],
  });
});
