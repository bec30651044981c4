import { useEffect } from 'react';
import { monaco } from '../../forms/editor/monaco.ts';
import { useTheme } from '../state/theme.ts';

export function useEditorTheme(): void {
  const { theme } = useTheme();
  useEffect(() => monaco.editor.setTheme(`kindling-${theme}`), [theme]);
}
