import { toBase64, toText } from '../../../formats/bytes.ts';
import { escapeTemplate, hasTemplateSyntax } from '../../../formats/expression.ts';
import { decodeContents } from '../../../renderers/cloud-config/validate/contents.ts';
import type { CloudFile } from '../../../schemas/cloud-config/lists.ts';
import { type CloudConfigValues, rowsOf } from '../../../schemas/cloud-config/resource.ts';
import { settingText } from '../../../schemas/cloud-config/settings.ts';
import type { ClcFile } from '../../../schemas/ignition/clc/files.ts';
import type { Context } from '../../ignition/upgrade/context.ts';
import type { Addresses } from './addresses.ts';

/** The user's files, and those that stand for what coreos-cloudinit did by itself. */
export function upgradeFiles(values: CloudConfigValues, addresses: Addresses, context: Context): ClcFile[] {
  const own = rowsOf(values.write_files);
  const files = [...hostFiles(values, context), ...own, ...environmentFile(values, context)];
  return files.flatMap((file) => upgradeFile(file, addresses, context) ?? []);
}

function hostFiles({ hostname, manage_etc_hosts: hosts }: CloudConfigValues, context: Context): CloudFile[] {
  const name = hostname && settingText(hostname);
  if (hosts && !name)
    context.dropped('manage_etc_hosts', "Flatcar resolves the machine's own name by itself.");
  if (!name) return [];
  context.changed('hostname', 'It is now the file /etc/hostname.');
  if (hosts) context.changed('manage_etc_hosts', 'It is now the file /etc/hosts.');
  return [
    { path: '/etc/hostname', content: `${name}\n` },
    ...(hosts ? [{ path: '/etc/hosts', content: `127.0.0.1 localhost ${name}\n::1 localhost\n` }] : []),
  ];
}

/** coreos-cloudinit wrote the addresses to this file, and many units read them from there. */
function environmentFile({ write_files, units }: CloudConfigValues, context: Context): CloudFile[] {
  const path = '/etc/environment';
  const used = new Set(JSON.stringify([write_files, units]).match(/COREOS_(PUBLIC|PRIVATE)_IPV[46]\b(?!=)/g));
  if (used.size === 0 || rowsOf(write_files).some((file) => file.path === path)) return [];
  context.changed(
    [...used].join(', '),
    `Nothing on Flatcar sets this, so the config now writes ${path} itself.`,
  );
  return [
    {
      path,
      content: [...used].map((name) => `${name}=$${name.replace('COREOS_', '').toLowerCase()}\n`).join(''),
    },
  ];
}

function upgradeFile(file: CloudFile, addresses: Addresses, context: Context): ClcFile | undefined {
  if (!file.path) return context.dropped('A file without a path', 'There is nowhere to write it.');
  const path = settingText(file.path).replace(/^(?!\/|\$\{)/, '/');
  if (path !== file.path) context.changed(`File ${settingText(file.path)}`, `Its path is now ${path}.`);
  if (/^\/(run|tmp|dev)\//.test(path)) {
    context.changed(
      `File ${path}`,
      'Ignition writes it before that folder is mounted, so it will be hidden. Move it to /etc or /var.',
    );
  }
  const contents = file.encoding
    ? encodedContents(file, context)
    : { inline: addresses.mark(path, settingText(file.content ?? '')) };
  if (!contents)
    return context.dropped(`File ${path}`, `Its contents can't be read as ${file.encoding} text.`);
  const [user, group] = settingText(file.owner ?? '').split(':');
  return {
    path,
    mode: file.permissions ?? 0o644,
    overwrite: true,
    user: ownerOf(user),
    group: ownerOf(group),
    contents,
  };
}

function encodedContents({ path, content, encoding }: CloudFile, context: Context): ClcFile['contents'] {
  const source = settingText(content ?? '');
  const compression = encoding?.startsWith('gz') ? 'gzip' : undefined;
  if (context.template && hasTemplateSyntax(source))
    return { remote: { url: `data:;base64,${source.trim()}`, compression } };
  const bytes = decodeContents({ content: source, encoding });
  if (!bytes) return undefined;
  const text = toText(bytes);
  if (text === undefined) return { remote: { url: `data:;base64,${toBase64(bytes)}` } };
  context.changed(`File ${path}`, 'It is now plain text. Butane encodes and compresses it.');
  return { inline: context.template ? escapeTemplate(text) : text };
}

function ownerOf(owner: string | undefined): ClcFile['user'] {
  if (!owner || owner === 'root') return undefined;
  return /^\d+$/.test(owner) ? { id: Number(owner) } : { name: owner };
}
