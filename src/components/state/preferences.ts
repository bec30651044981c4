interface Preference {
  get(): string | null;
  set(value: string): void;
}

/** Where the browser blocks storage, a preference is simply forgotten. */
function preference(area: 'localStorage' | 'sessionStorage', key: string): Preference {
  const attempt = <Result>(use: (storage: Storage) => Result): Result | null => {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: () => attempt((storage) => storage.getItem(`kindling.${key}`)),
    set: (value) => void attempt((storage) => storage.setItem(`kindling.${key}`, value)),
  };
}

export const preferences = {
  theme: preference('localStorage', 'theme'),
  formView: preference('localStorage', 'form'),
  layout: preference('localStorage', 'layout'),
  /** The saved project that this tab shows; empty on the first screen. */
  openProject: preference('sessionStorage', 'project'),
  /** The resource that this tab shows: its name or, in a folder, its file and label. */
  openConfig: preference('sessionStorage', 'config'),
  /** The name of the folder that the bridge was started with; empty without one. */
  servedFolder: preference('localStorage', 'folder'),
  /** Good until the bridge stops. Kept, so that a new tab can go back to a run. */
  bridgeToken: preference('localStorage', 'token'),
  watchingRun: preference('localStorage', 'watching'),
};
