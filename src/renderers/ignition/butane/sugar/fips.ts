import type { Traced } from '../traced.ts';

/** In FIPS mode, older specs give a cipher of their own to each volume that names none. */
export function withFipsCipher(config: Traced, source: Traced): Traced {
  const [fips, storage] = [source.at('openshift', 'fips'), config.at('storage')];
  const volumes = storage?.at('luks');
  if (!fips?.value || !storage || !volumes) return config;
  const cipher = fips.derive(['--cipher', 'aes-cbc-essiv:sha256']);
  const luks = volumes.items.map((volume) => {
    const options = volume.listAt('options');
    if (options.some(({ text }) => /^(-c$|--cipher(=|$))/.test(text))) return volume;
    return volume.with({ options: (volume.at('options') ?? cipher).derive([...options, ...cipher.items]) });
  });
  return config.with({ storage: storage.with({ luks: volumes.derive(luks) }) });
}
