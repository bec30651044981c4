/**
 * When the focused element leaves the page, as a button does once it has done its work, the focus goes to the
 * nearest part around it that is still there. Tab then goes on from there, and not from the top.
 */
export function keepFocusInPlace(): void {
  let surroundings: HTMLElement[] = [];
  addEventListener('focusin', ({ target }) => {
    surroundings = [];
    for (let node = target instanceof HTMLElement ? target : null; node; node = node.parentElement)
      surroundings.push(node);
  });
  const recover = (): void => {
    if (document.activeElement !== document.body) return;
    const part = surroundings.find(
      (node) => node.isConnected && node.matches('section, nav, [role="dialog"]'),
    );
    const home =
      part ?? document.querySelector<HTMLElement>('.resource-form') ?? document.querySelector('main');
    if (home) focusPart(home);
  };
  let timer: number | undefined;
  new MutationObserver(() => {
    if (surroundings[0]?.isConnected !== false || document.activeElement !== document.body) return;
    // After a moment, so that a dialog or a list that knows a better place has the first say.
    clearTimeout(timer);
    timer = window.setTimeout(recover, 50);
  }).observe(document.body, { childList: true, subtree: true });
}

/** Focuses a part of the page itself, where no key edits anything. */
function focusPart(part: HTMLElement): void {
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
}

/** For the ref of a part that takes the focus as it appears, unless the user has put it somewhere. */
export function focusIfAdrift(part: HTMLElement | null): void {
  if (part && document.activeElement?.matches('body, main')) focusPart(part);
}
