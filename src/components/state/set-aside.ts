import { isSame, type Path, type Values } from '../../formats/path.ts';
import { type Address, addressOf, pathOf } from '../../project/notes/address.ts';
import type { GroupField } from '../../schemas/field.ts';
import type { Operated } from '../../schemas/operations.ts';

/** What was typed into the options that the user has switched away from. Each value stays with its own row. */
export class SetAside {
  private entries: { at: Address; value: unknown }[] = [];

  get(root: GroupField, values: Values, path: Path): unknown {
    const address = addressOf(root, values, path);
    return this.entries.findLast(({ at }) => isSame(at, address))?.value;
  }

  put(root: GroupField, values: Values, path: Path, value: unknown): void {
    const at = addressOf(root, values, path);
    if (at) this.entries = [...this.entries.filter((entry) => !isSame(entry.at, at)), { at, value }];
  }

  /** After an edit that may have renamed, moved or removed their rows. */
  follow(root: GroupField, before: Values, { values, follow }: Operated): void {
    this.entries = this.entries.flatMap(({ at, value }) => {
      const old = pathOf(root, before, at);
      const path = old && follow(old);
      const moved = path && addressOf(root, values, path);
      return moved ? [{ at: moved, value }] : [];
    });
  }
}
