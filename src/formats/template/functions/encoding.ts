import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { fromGoBase64, toBase64, toBytes, toText } from '../../bytes.ts';
import { writeGoJson } from '../../go-json.ts';
import { invalid, unsupported } from '../faults.ts';
import type { TemplateValue } from '../types.ts';
import { asText, isObject, sortedEntries } from '../values.ts';
import { anyValue, type FunctionTable, fixed, type TemplateFunction } from './define.ts';
import { yamlDecode } from './yaml-decode.ts';
import { yamlEncode } from './yaml-encode.ts';

export const encodingFunctions: FunctionTable = {
  base64decode: fixed([asText], (text) => {
    const bytes = fromGoBase64(text);
    if (!bytes) return invalid("The text isn't base64.");
    if (bytes.includes(0)) unsupported('base64 that holds a zero byte');
    return toText(bytes) ?? invalid("The decoded bytes aren't UTF-8 text.");
  }),
  base64encode: fixed([asText], (text) => toBase64(text)),
  jsondecode: fixed([asText], (text) => {
    try {
      return JSON.parse(text) as TemplateValue;
    } catch {
      return invalid("The text isn't JSON.");
    }
  }),
  jsonencode: fixed([anyValue], jsonEncode),
  base64sha256: fixed([asText], (text) => toBase64(sha256(toBytes(text)))),
  md5: hexDigest(md5),
  sha1: hexDigest(sha1),
  sha256: hexDigest(sha256),
  sha512: hexDigest(sha512),
  urlencode: fixed([asText], (text) =>
    text.replace(/[^\w.~-]/gu, (letter) =>
      letter === ' ' ? '+' : Array.from(toBytes(letter), percent).join(''),
    ),
  ),
  yamldecode: fixed([asText], yamlDecode),
  yamlencode: fixed([anyValue], (value, budget) => yamlEncode(value, budget)),
};

export function jsonEncode(value: TemplateValue): string {
  if (Array.isArray(value)) return `[${value.map(jsonEncode).join(',')}]`;
  if (isObject(value)) {
    return `{${sortedEntries(value)
      .map(([key, item]) => `${jsonEncode(key)}:${jsonEncode(item)}`)
      .join(',')}}`;
  }
  return typeof value === 'number' ? asText(value) : writeGoJson(value);
}

function hexDigest(hash: (bytes: Uint8Array) => Uint8Array): TemplateFunction {
  return fixed([asText], (text) => bytesToHex(hash(toBytes(text))));
}

function percent(byte: number): string {
  return `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}
