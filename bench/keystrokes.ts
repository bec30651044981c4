import type { Page } from '@playwright/test';

export interface Latency {
  /** From a key going down to the frame that shows it in its field. */
  paint: number;
  /** From a key going down to the frame that shows it in the editor. */
  pane: number;
  /** The same for the last key of a burst, which shows whether work piles up. */
  paneAfterBurst: number;
}

const bursts = 4;
const keysInBurst = 10;

// Plain text, since the page can't run what the TypeScript loader would make of a function.
const probe = `(() => {
  const nextTask = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(0);
  });
  const afterPaint = () => new Promise(requestAnimationFrame).then(nextTask);
  const textOf = (lines) => [...lines.children]
    .sort((a, b) => parseInt(a.style.top) - parseInt(b.style.top))
    .map((line) => line.textContent.trim())
    .join('');
  const afterPaneShows = (lines, word) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The pane never showed ' + word)), 30000);
    const observer = new MutationObserver(() => {
      if (!textOf(lines).includes(word)) return;
      observer.disconnect();
      // Monaco changes its lines within an animation frame, which is painted before the next task.
      resolve(nextTask());
    });
    observer.observe(lines, { childList: true, subtree: true });
  });
  window.latencies = [];
  addEventListener('keydown', ({ timeStamp, target, key }) => {
    const lines = document.querySelector('.view-lines');
    // Monaco draws spaces as no-break spaces, so only the last word is looked for.
    const word = target.value.split(' ').at(-1) + key;
    latencies.push(Promise.all([afterPaint(), lines ? afterPaneShows(lines, word) : NaN])
      .then(([paint, pane]) => ({ paint: paint - timeStamp, pane: pane - timeStamp })));
  }, true);
})()`;

/** Types bursts into the focused field at a quick typist's pace, who doesn't wait for the pane. The first warms up. */
export async function typeAndTime(page: Page): Promise<Latency> {
  await page.keyboard.press('End');
  await page.evaluate(probe);
  const samples: Latency[][] = [];
  for (let burst = 0; burst < bursts; burst++) {
    for (let count = 0; count < keysInBurst; count++) {
      // Not a multiple of a frame, so that keys fall anywhere between two frames.
      const pause = page.waitForTimeout(100 + (((burst * keysInBurst + count) * 7) % 17));
      await Promise.all([page.keyboard.press('abcdefghij'.charAt(count)), pause]);
    }
    samples.push(await page.evaluate<Latency[]>('Promise.all(latencies.splice(0))'));
  }
  const measured = samples.slice(1);
  return {
    paint: median(measured.flat().map(({ paint }) => paint)),
    pane: median(measured.flat().map(({ pane }) => pane)),
    paneAfterBurst: median(measured.flatMap((burst) => burst.at(-1)?.pane ?? [])),
  };
}

export function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}
