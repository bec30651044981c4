import { closestWord } from '../../formats/closest-word.ts';
import type { AccountList, Accounts } from '../images/image.ts';
import { hasPlaceholder } from '../placeholder.ts';

export interface Account {
  id?: number;
  /** `config` is in /etc too. */
  from: 'etc' | 'usr' | 'config';
}

/** The machine's users, or its groups, as Ignition adds to them. */
export class Register {
  private readonly accounts = new Map<string, Account>();
  /** Names are known in full. A placeholder among them, or an unknown image, ends that. */
  private isComplete: boolean;

  constructor(
    shipped: AccountList | undefined,
    private readonly uncertain: Accounts['uncertain'] | undefined,
  ) {
    this.isComplete = shipped !== undefined;
    for (const [name, id] of shipped?.inUsr ?? []) this.accounts.set(name, { id, from: 'usr' });
    for (const [name, id] of shipped?.inEtc ?? [['root', 0]]) this.accounts.set(name, { id, from: 'etc' });
  }

  get(name: string): Account | undefined {
    return this.accounts.get(name);
  }

  add(name: string, id: number | undefined): void {
    if (hasPlaceholder(name)) this.isComplete = false;
    this.accounts.set(name, { id, from: 'config' });
  }

  remove(name: string): void {
    this.accounts.delete(name);
  }

  /** The config writes the database itself, so any name may be in it from now on. */
  overwrite(): void {
    this.isComplete = false;
  }

  lacks(name: string): boolean {
    return (
      this.isComplete && !this.accounts.has(name) && !this.uncertain?.test(name) && !hasPlaceholder(name)
    );
  }

  holderOf(id: number): string | undefined {
    return [...this.accounts].find(([, account]) => account.id === id)?.[0];
  }

  /** The id that useradd gives an ordinary user: one above the highest. */
  nextId(): number | undefined {
    const ids = [...this.accounts.values()].flatMap(({ id = 0 }) => (id <= 60_000 ? id : []));
    return this.isComplete ? Math.max(999, ...ids) + 1 : undefined;
  }

  /** The name that a misspelt one may stand for. Short names under /usr are near to too many words. */
  closestTo(name: string): string | undefined {
    const names = [...this.accounts].flatMap(([other, { from }]) => (from === 'usr' ? [] : other));
    return closestWord(name, names);
  }
}

export interface Registers {
  users: Register;
  groups: Register;
}

export function registersOf(accounts: Accounts | undefined): Registers {
  return {
    users: new Register(accounts?.users, accounts?.uncertain),
    groups: new Register(accounts?.groups, accounts?.uncertain),
  };
}
