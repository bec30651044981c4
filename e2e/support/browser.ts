import { findProgram } from '../../scripts/run.mjs';

/** How Playwright starts one of Debian's builds of Chromium, or the browser that `KINDLING_BROWSER` names. */
export function launchOptions(program: 'chromium' | 'chromium-headless-shell') {
  const executablePath = process.env.KINDLING_BROWSER ?? findProgram(program);
  if (!executablePath)
    throw new Error(`Install ${program}, or name a Chromium-based browser in KINDLING_BROWSER.`);
  return {
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  };
}
