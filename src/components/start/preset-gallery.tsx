import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { catalog, kindIds } from '../../project/kinds/catalog.ts';
import type { Preset } from '../../project/presets/preset.ts';
import { leadingPresets } from '../../project/presets/presets.ts';
import type { KindId } from '../../schemas/resource.ts';
import { KindIcon } from '../brand.tsx';

interface GalleryProps {
  onPick(preset: Preset): void;
}

const isCurrent = (preset: Preset): boolean => !preset.isOlder;

export function PresetGallery({ onPick }: GalleryProps): ReactNode {
  const olderKinds = kindIds.filter((kind) => !catalog[kind].presets.every(isCurrent));
  return (
    <div className="gallery">
      <section className="gallery-leading" aria-label="Start with a job">
        {leadingPresets.map((preset) => (
          <button
            key={preset.id}
            type="button"
            className="preset"
            data-preset={preset.id}
            onClick={() => onPick(preset)}
          >
            <strong>
              <KindIcon kind={preset.resources[0].kind} />
              {preset.title}
            </strong>
            <span className="muted">{preset.description}</span>
          </button>
        ))}
      </section>
      {kindIds
        .filter((kind) => catalog[kind].presets.some(isCurrent))
        .map((kind) => (
          <KindRow key={kind} kind={kind} onPick={onPick} />
        ))}
      <details className="gallery-older">
        <summary>
          Older systems and releases{' '}
          <span className="muted">Container Linux, CoreOS cloud-config, DC/OS, and earlier Coder</span>
        </summary>
        {olderKinds.map((kind) => (
          <KindRow key={kind} kind={kind} isOlder onPick={onPick} />
        ))}
      </details>
    </div>
  );
}

function KindRow({
  kind,
  isOlder = false,
  onPick,
}: GalleryProps & { kind: KindId; isOlder?: boolean }): ReactNode {
  const { label, description, presets } = catalog[kind];
  const shown = presets.filter((preset) => isCurrent(preset) !== isOlder && !leadingPresets.includes(preset));
  const isKindsFirstRow = !isOlder || !presets.some(isCurrent);
  const pickBlank = async (): Promise<void> =>
    onPick((await import('../project-actions.ts')).blankPreset(kind));
  return (
    <section className="gallery-kind" aria-label={isKindsFirstRow ? label : `${label}, older`}>
      <div>
        <h2>
          <KindIcon kind={kind} />
          {label}
        </h2>
        {isKindsFirstRow && <p className="muted">{description}</p>}
      </div>
      <div className="gallery-presets">
        {shown.map((preset) => (
          <Button
            key={preset.id}
            data-preset={preset.id}
            title={preset.description}
            onClick={() => onPick(preset)}
          >
            {preset.title}
          </Button>
        ))}
        {isKindsFirstRow && (
          <Button variant="quiet" icon={Plus} aria-label={`Start empty: ${label}`} onClick={pickBlank}>
            Start empty
          </Button>
        )}
      </div>
    </section>
  );
}
