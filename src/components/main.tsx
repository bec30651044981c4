import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { folderToOpen } from './folder/launch.ts';
import { watchForArrivals } from './import/arrivals.tsx';
import { keepFocusInPlace } from './keep-focus.ts';
import { joinBridge } from './run/launch.ts';
import { resumeWork } from './state/autosave.ts';
import { applyTheme } from './state/theme.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/overlays.css';

async function start(): Promise<void> {
  applyTheme();
  const folder = folderToOpen();
  await resumeWork();
  joinBridge();
  if (folder) await (await import('./folder/open-folder.ts')).openFolder(folder);
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
  watchForArrivals();
  keepFocusInPlace();
  // Later, so that filling the cache doesn't compete with the first screen.
  if (import.meta.env.PROD) setTimeout(async () => (await import('./offline.ts')).workOffline(), 1500);
}

void start();
