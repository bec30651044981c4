import { create } from 'zustand';
import { isSame, type Path } from '../formats/path.ts';

/** A value that was found outside the form, such as a disk on a host. */
export interface Offer {
  /** The names of the fields that it suits. */
  fields: RegExp;
  value: string;
  detail?: string;
}

export const diskFields = /(^|_)(device|disk)s?$/;
export const interfaceFields = /(^|_)(interface|iface|nic)(_?name)?$/i;

const useAll = create<Offer[]>(() => []);
const useUsual = create<Offer[]>(() => []);

/** What is likely, rather than found. These come after the others. */
export function offerUsual(offers: Offer[]): void {
  const shown = (all: Offer[]) => all.map(({ value, detail }) => [value, detail]);
  if (!isSame(shown(offers), shown(useUsual.getState()))) useUsual.setState(offers, true);
}

export function offer(offers: Offer[]): void {
  useAll.setState(offers, true);
}

/** A row of a list goes by the list's name. */
export function useOffers(path: Path): Offer[] {
  const name = path.findLast((step) => typeof step === 'string') ?? '';
  const suited = [...useAll(), ...useUsual()].filter(({ fields }) => fields.test(name));
  return suited.filter((one, at) => suited.findIndex(({ value }) => value === one.value) === at);
}
