import type { ReactNode } from 'react';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import { placeholderAdvice, withoutSecrets } from '../../renderers/templating/placeholder-advice.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { editResource } from '../state/edits.ts';
import { goToField } from '../state/navigation.ts';
import { resourceOf } from '../state/renderings.ts';

/** Says that a file is only a preview, and leads to the samples that would make it real. */
export function PlaceholderBanner({ id, names }: { id: number; names: readonly string[] }): ReactNode {
  const template = (): TemplateValues | undefined =>
    resourceOf(id)?.values.template as TemplateValues | undefined;
  const missing = withoutSecrets(names, template());
  if (missing.length === 0) {
    const text =
      'This preview has placeholders for its secrets. Terraform, or `kindling render`, makes the real file.';
    return (
      <Banner severity="advice">
        <Prose text={text} />
      </Banner>
    );
  }
  const advice = (): ReturnType<typeof placeholderAdvice> => placeholderAdvice(missing, template());
  const giveSamples = async (): Promise<void> => {
    const { fix } = advice();
    if (fix) await editResource(id, { type: 'fix', fix });
    goToField(advice().path ?? []);
  };
  return (
    <Banner severity="advice" actions={<Button onClick={giveSamples}>Give samples</Button>}>
      <Prose text={advice().message} />
    </Banner>
  );
}
