import { notify } from './state/notices.ts';

/**
 * Caches the app for use offline. A new version waits until the user asks for it. Workbox's own helper misses
 * one that is already downloading when the page starts, and doesn't reload a tab on its first visit.
 */
export async function workOffline(): Promise<void> {
  // A private window, or a host without HTTPS, has no such cache. The app works without it.
  const registration = await navigator.serviceWorker?.register('./sw.js').catch(() => undefined);
  if (!registration) return;
  const offerUpdate = (): void => {
    if (!registration.waiting || !registration.active) return;
    // Also where another tab takes the update, since that removes this version's files from the cache.
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    notify('A new version of Kindling is ready. Your work stays as it is.', 'warning', {
      label: 'Reload',
      run: () => registration.waiting?.postMessage({ type: 'SKIP_WAITING' }),
    });
  };
  const watchDownload = (): void => registration.installing?.addEventListener('statechange', offerUpdate);
  registration.addEventListener('updatefound', watchDownload);
  watchDownload();
  offerUpdate();
}
