/**
 * A double click on a button counts once. Its second click would otherwise land on whatever the first put there, as
 * Cancel takes the place of Run. A button that is meant to be clicked in quick succession has `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  const click = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2 || !button || button.closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", click, true);
}
