import { isSame } from '../../formats/path.ts';
import { rootField } from '../../project/kinds/definitions.ts';
import { addressOf, pathOf } from '../../project/notes/address.ts';
import { dropFormEdits } from '../state/edits.ts';
import { goToField, useNavigation } from '../state/navigation.ts';
import { useRenderings } from '../state/renderings.ts';
import { selectedOf } from '../state/workspace.ts';

/** A form's rows go by position. Where a change from elsewhere moves the row being typed in, the focus follows. */
export async function holdingFocus<Outcome>(change: () => Promise<Outcome>): Promise<Outcome> {
  const id = selectedOf()?.id ?? 0;
  const before = useRenderings.getState().results.get(id)?.resource;
  const outcome = await change();
  const after = useRenderings.getState().results.get(id)?.resource;
  const { field } = useNavigation.getState();
  const address = before && field && addressOf(rootField(before), before.values, field);
  if (!address || !after || after === before || selectedOf()?.id !== id) return outcome;
  const moved = pathOf(rootField(after), after.values, address);
  if (isSame(moved, field)) return outcome;

  // Keystrokes that still wait would land in another row.
  dropFormEdits(id);
  const focused = document.activeElement;
  const isInForm = focused instanceof HTMLElement && focused.closest('.form-scroller') !== null;
  if (isInForm) focused.blur();
  if (moved && useNavigation.getState().formView === 'fields') goToField(moved, isInForm);
  return outcome;
}
