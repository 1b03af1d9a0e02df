import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "#runtime";

/** A part of the page that is loaded when it is first shown. If it fails, the rest and the user's work stay. */
export class Boundary extends Component<{ children: ReactNode; waiting?: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: messageOf(error) };
  }

  override render(): ReactNode {
    const [{ cause }, { children, waiting }] = [this.state, this.props];
    if (cause) return <p className="loading">This part could not be shown. Reload the page. {cause}</p>;
    return <Suspense fallback={waiting}>{children}</Suspense>;
  }
}
