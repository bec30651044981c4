import { create } from 'zustand';
import { preferences } from '../state/preferences.ts';

export const runViewLabel = 'Run';

/** Unset where the app is served as static files. The page then never looks for a bridge. */
export const useBridgeToken = create<{ token?: string }>(() => ({
  token: preferences.bridgeToken.get() ?? undefined,
}));

/** Whether the bridge had any run when this browser last heard from it. */
export const useHasRuns = create(() => preferences.watchingRun.get() === 'true');

export function setHasRuns(hasRuns: boolean): void {
  preferences.watchingRun.set(String(hasRuns));
  useHasRuns.setState(hasRuns);
}

/** Takes the token out of the address, and goes back to a run that this browser was watching. */
export function joinBridge(): void {
  takeToken();
  // Pasting the address of a restarted bridge changes only the fragment.
  addEventListener('hashchange', takeToken);
  // Another tab may have been opened at that address.
  addEventListener('storage', () => {
    const token = preferences.bridgeToken.get();
    if (token && token !== useBridgeToken.getState().token) useBridgeToken.setState({ token });
  });
  if (useHasRuns.getState()) void import('./bridge.ts').then(({ reattach }) => reattach());
}

function takeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return;
  history.replaceState(null, '', location.pathname + location.search);
  preferences.bridgeToken.set(token);
  useBridgeToken.setState({ token });
}
