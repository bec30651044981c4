import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { FormHost } from '../../forms/form-host.ts';
import type { MenuItem } from '../../forms/ui/menu.tsx';
import type { Resource } from '../../schemas/resource.ts';
import type { Result } from '../state/renderings.ts';

export interface ViewProps {
  /** The resource's entry in the workspace. */
  id: number;
  result: Result;
}

/** A tab beside "Files". */
export interface View {
  label: string;
  icon: LucideIcon;
  /** May be `lazy`. */
  Component: ComponentType<ViewProps>;
}

export interface OverviewProps {
  id: number;
  resource: Resource;
  problems: readonly Diagnostic[];
  host: FormHost;
}

/** A shorter way through a resource than its schema's form, which stays one click away. */
export interface Overview {
  appliesTo(resource: Resource): boolean;
  /** May be `lazy`. */
  Component: ComponentType<OverviewProps>;
  /** What "Go to anything" finds in it. */
  destinations(id: number): Promise<(MenuItem & { keywords?: string })[]>;
}

/** What one kind adds to the page. */
export interface KindUi {
  widgets?: FormHost['widgets'];
  views?: readonly View[];
  overview?: Overview;
}
