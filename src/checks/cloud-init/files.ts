import { nodeAt, textAt } from '../../formats/yaml/nodes.ts';
import { pythonTypeOf } from '../../formats/yaml/python.ts';
import { itemsAt } from '../../schemas/cloud-init/boot.ts';
import type { Rule } from '../rule.ts';
import { type CloudInitSubject, siteAt } from './subject.ts';

export const contentNotEncoded: Rule<CloudInitSubject> = {
  code: 'content-not-encoded',
  effect: 'no-effect',
  summary: "A file's `encoding` says base64, but its `content` is plain text or is cut short.",
  check: (subject) =>
    itemsAt(subject.boot.root, 'write_files').flatMap((file, index) => {
      const content = textAt(file, 'content') ?? '';
      if (!textAt(file, 'encoding')?.endsWith('64') || mayBeBase64(content) || isFilledIn(subject)) return [];
      const message = `This isn't base64, so cloud-init writes garbage to ${textAt(file, 'path')}, or stops writing files here. Encode it, or remove the encoding.`;
      return [{ ...siteAt(subject, ['write_files', index, 'content']).place, message }];
    }),
};

export const unreadablePermissions: Rule<CloudInitSubject> = {
  code: 'unreadable-permissions',
  effect: 'no-effect',
  summary: "A file's `permissions` are text that is no octal number, such as `u+x`, so it gets 0644.",
  check: (subject) =>
    itemsAt(subject.boot.root, 'write_files').flatMap((file, index) => {
      const node = nodeAt(file, 'permissions');
      if (node?.type !== 'scalar' || pythonTypeOf(node) !== 'text' || isFilledIn(subject)) return [];
      if (/^\s*(0o)?[0-7_]+\s*$/i.test(node.text)) return [];
      const message = `cloud-init can't read "${node.text}" as permissions, and uses 0644. Write them in octal, such as '0755'.`;
      return [{ ...siteAt(subject, ['write_files', index, 'permissions']).place, message }];
    }),
};

/** Python's decoder skips white space and dots, and fails where the rest doesn't come in fours. */
function mayBeBase64(content: string): boolean {
  const digits = content.replace(/[\s.]/g, '');
  return !/[^A-Za-z0-9+/=]/.test(digits) && (digits.includes('=') || digits.length % 4 === 0);
}

/** A template's preview may hold a sample or a placeholder where the real value goes. */
function isFilledIn({ resource }: CloudInitSubject): boolean {
  return Boolean(resource.values.template?.enabled);
}
