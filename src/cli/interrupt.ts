/** The first signal winds down in good order. A second one ends the process at once. Gives the way to stop listening. */
export function onInterrupt(windDown: () => void): () => void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  let interrupted = false;
  const stop = (): void => {
    for (const signal of signals) process.off(signal, handle);
  };
  const handle = (): void => {
    if (interrupted) return;
    interrupted = true;
    // One Ctrl+C arrives twice under npm and npx: from the terminal, and passed on by them.
    setTimeout(stop, 1000).unref();
    windDown();
  };
  for (const signal of signals) process.on(signal, handle);
  return stop;
}
