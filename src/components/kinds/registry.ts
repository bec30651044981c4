import type { KindId } from '../../schemas/resource.ts';
import type { KindUi } from './kind-ui.ts';

const uis = import.meta.glob<KindUi>('./*.tsx', { eager: true, import: 'ui' });

/** A kind adds to the page with a file of its name here. */
export function uiOf(kind: KindId): KindUi {
  return uis[`./${kind}.tsx`] ?? {};
}
