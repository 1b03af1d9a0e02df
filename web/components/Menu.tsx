import * as Dropdown from "@radix-ui/react-dropdown-menu";
import type { ReactElement, ReactNode } from "react";

interface ItemProps {
  children: ReactNode;
  act(): void;
}

export function Menu({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger className="opens">{title}</Dropdown.Trigger>
      <Dropdown.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
        {children}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

export function MenuItem({ children, act, hint }: ItemProps & { hint?: string | undefined }): ReactElement {
  return (
    <Dropdown.Item onSelect={() => act()}>
      <span>{children}</span>
      {hint && <small>{hint}</small>}
    </Dropdown.Item>
  );
}

export function MenuChoice({ children, act, isChosen }: ItemProps & { isChosen: boolean }): ReactElement {
  return (
    <Dropdown.CheckboxItem checked={isChosen} onSelect={() => act()}>
      <span>{children}</span>
      <Dropdown.ItemIndicator aria-hidden>✓</Dropdown.ItemIndicator>
    </Dropdown.CheckboxItem>
  );
}

export function MenuRule(): ReactElement {
  return <Dropdown.Separator className="rule" />;
}
