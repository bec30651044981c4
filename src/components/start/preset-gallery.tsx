import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { catalog, kindIds } from '../../project/kinds/catalog.ts';
import type { Preset } from '../../project/presets/preset.ts';
import type { KindId } from '../../schemas/resource.ts';
import { KindIcon } from '../brand.tsx';

export function PresetGallery({ onPick }: { onPick(preset: Preset): void }): ReactNode {
  const pickBlank = async (kind: KindId): Promise<void> =>
    onPick((await import('../project-actions.ts')).blankPreset(kind));
  const sections = kindIds.map((kind) => (
    <section key={kind} data-kind={kind} aria-label={catalog[kind].label}>
      <div className="gallery-kind">
        <h2>
          <KindIcon kind={kind} />
          {catalog[kind].label}
        </h2>
        <p className="muted">{catalog[kind].description}</p>
        <Button
          icon={Plus}
          aria-label={`Start empty: ${catalog[kind].label}`}
          onClick={() => pickBlank(kind)}
        >
          Start empty
        </Button>
      </div>
      <div className="gallery-cards">
        {catalog[kind].presets.map((preset) => (
          <button
            key={preset.id}
            type="button"
            className="preset"
            data-preset={preset.id}
            onClick={() => onPick(preset)}
          >
            <strong>{preset.title}</strong>
            <span className="muted">{preset.description}</span>
          </button>
        ))}
      </div>
    </section>
  ));
  return <div className="gallery">{sections}</div>;
}
