import { create } from 'zustand';
import type { Path } from '../formats/path.ts';

/** A value that was found outside the form, such as a disk on a host. */
export interface Offer {
  /** The names of the fields that it suits. */
  fields: RegExp;
  value: string;
  detail?: string;
}

const useAll = create<Offer[]>(() => []);

export function offer(offers: Offer[]): void {
  useAll.setState(offers, true);
}

/** A row of a list goes by the list's name. */
export function useOffers(path: Path): Offer[] {
  const name = path.findLast((step) => typeof step === 'string') ?? '';
  const suited = useAll().filter(({ fields }) => fields.test(name));
  return [...new Map(suited.map((one) => [one.value, one])).values()];
}
