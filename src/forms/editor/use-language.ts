import { useEffect } from 'react';
import { create } from 'zustand';
import type { Language } from '../../machine/languages/language.ts';
import type { EditedFile } from '../../schemas/field.ts';

type Tables = typeof import('./languages.ts');

/** An editor's language, with the functions that read its table. */
export type Assist = Tables & { language: Language };

const useTables = create<{ tables?: Tables }>(() => ({}));

/** Unset until the tables have loaded, and for a file in no language that they have. */
export function useLanguage(file: EditedFile | undefined, text: string): Assist | undefined {
  const { tables } = useTables();
  const isWanted = file !== undefined && !tables;
  useEffect(() => {
    if (isWanted) void import('./languages.ts').then((loaded) => useTables.setState({ tables: loaded }));
  }, [isWanted]);
  const language = file && tables?.languageFor(file, text);
  return language && tables && { ...tables, language };
}
