import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type MouseEvent, type ReactNode, useMemo } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
}

export function Button({
  icon: Icon,
  variant = 'plain',
  className = '',
  children,
  ...props
}: ButtonProps): ReactNode {
  const icon = useMemo(() => Icon && <Icon size={14} aria-hidden />, [Icon]);
  return (
    <button type="button" className={`button ${variant} ${className}`} {...props}>
      {icon}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, className = '', ...props }: IconButtonProps): ReactNode {
  return (
    <Button
      variant="quiet"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...props}
    />
  );
}

/** For a button whose neighbour takes its place once it is pressed, and would get a double click's second half. */
export function onFirstClick(run: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) run();
  };
}
