import { FileCode, type LucideIcon, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../forms/ui/button.tsx';
import type { KindId } from '../schemas/resource.ts';
import { toggleTheme, useTheme } from './state/theme.ts';

const icons = import.meta.glob<LucideIcon>('./kinds/icons/*.ts', { eager: true, import: 'icon' });

export function KindIcon({ kind }: { kind: KindId }): ReactNode {
  const Icon = icons[`./kinds/icons/${kind}.ts`] ?? FileCode;
  return <Icon size={15} className="muted" aria-hidden />;
}

export function Logo({ size }: { size: number }): ReactNode {
  return <img src="./icon.svg" width={size} height={size} alt="" />;
}

export function ThemeButton(): ReactNode {
  const isDark = useTheme().theme === 'dark';
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={`Use the ${isDark ? 'light' : 'dark'} theme`}
      onClick={toggleTheme}
    />
  );
}
