import * as Dropdown from "@radix-ui/react-dropdown-menu";
import type { ReactElement, ReactNode } from "react";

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

export function MenuItem({ children, act }: { children: ReactNode; act(): void }): ReactElement {
  return <Dropdown.Item onSelect={() => act()}>{children}</Dropdown.Item>;
}
