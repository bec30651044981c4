import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeDataUrl, percentEncode, percentEncodedLength } from './data-url.ts';
import { gunzip } from './gzip/gunzip.ts';

test('leaves only unreserved characters bare', () => {
  expect(percentEncode("a-_.!~*'() /+é\n")).toBe("a-_.!~*'()%20%2F%2B%C3%A9%0A");
});

test('any bytes survive encoding', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(decodeDataUrl(`data:,${percentEncode(bytes)}`)).toEqual(bytes);
      expect(percentEncodedLength(bytes)).toBe(percentEncode(bytes).length);
    }),
    { seed: 1 },
  );
});

test.each(['data:text/plain;charset="utf-8",a', 'data:;charset=utf-8;base64,YQ=='])('reads %s', (url) => {
  expect(decodeDataUrl(url)).toEqual(Uint8Array.of(97));
});

test.each(['data:a', 'data:,a b', 'data:,%4', 'data:,é', 'data:;base64,YQ', 'data:font/x,a'])(
  'refuses %s',
  (url) => {
    expect(decodeDataUrl(url)).toBeUndefined();
  },
);

test('unpacks gzip up to a limit', () => {
  const packed = gzipSync(new Uint8Array(100_000));
  expect(gunzip(packed)).toHaveLength(100_000);
  expect(gunzip(packed, 99_999)).toBeUndefined();
  expect(gunzip(packed.subarray(0, 40))).toBeUndefined();
  expect(gunzip(Uint8Array.of(1, 2, 3))).toBeUndefined();
});
