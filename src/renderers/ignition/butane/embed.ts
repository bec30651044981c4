import { toBase64, toBytes } from '../../../formats/bytes.ts';
import { percentEncode, percentEncodedLength } from '../../../formats/data-url.ts';
import { goGzip } from '../../../formats/gzip/go-gzip.ts';
import { rememberLarge } from '../../../formats/remember.ts';

export interface Embedded {
  source: string;
  compression?: '' | 'gzip';
}

const base64Length = (bytes: Uint8Array): number => ';base64'.length + 4 * Math.ceil(bytes.length / 3);

/** What gzip's 23 bytes of framing come to in a config. Nothing this short can gain. */
const gzipOverhead = base64Length(new Uint8Array(23)) + 'gzip'.length;

/** Contents as the shortest data URL: percent-encoded, base64, or gzipped and base64. */
export function embed(
  contents: string | Uint8Array,
  alreadyCompressed: boolean,
  mayCompress: boolean,
): Embedded {
  const packed = !alreadyCompressed && mayCompress && shorterGzipped(contents);
  if (packed) return { source: packed, compression: 'gzip' };
  const source = uncompressed(contents);
  // An explicit "none" keeps these contents from inheriting gzip when they are merged over others.
  return alreadyCompressed ? { source } : { source, compression: '' };
}

const shorterGzipped = rememberLarge((contents: string | Uint8Array): string | undefined => {
  const bytes = toBytes(contents);
  const shortest = Math.min(percentEncodedLength(bytes), base64Length(bytes));
  if (shortest <= gzipOverhead) return undefined;
  const packed = goGzip(bytes);
  return base64Length(packed) + 'gzip'.length < shortest ? `data:;base64,${toBase64(packed)}` : undefined;
});

const uncompressed = rememberLarge((contents: string | Uint8Array): string => {
  const bytes = toBytes(contents);
  return base64Length(bytes) < percentEncodedLength(bytes)
    ? `data:;base64,${toBase64(bytes)}`
    : `data:,${percentEncode(bytes)}`;
});
