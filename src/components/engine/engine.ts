import { type Remote, wrap } from 'comlink';
import type { Engine, TypedText } from './engine.worker.ts';
import { transferDifferences } from './transfer.ts';

/** Far beyond any honest rendering. A worker that takes longer is stuck. */
const patience = 30_000;

class EngineWorker {
  private readonly worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  private readonly engine = wrap<Engine>(this.worker);
  private readonly waiting = new Set<(reason: Error) => void>();
  hasDied = false;

  constructor() {
    this.worker.onerror = ({ message }) => this.die(message ?? 'it could not be loaded');
    this.worker.addEventListener('message', ({ data }: MessageEvent<Partial<TypedText>>) => {
      if (data.texts) for (const listener of textListeners) listener(data as TypedText);
    });
  }

  ask<Answer>(question: (engine: Remote<Engine>) => Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.die('it stopped answering'), patience);
      this.waiting.add(reject);
      question(this.engine)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          this.waiting.delete(reject);
        });
    });
  }

  private die(reason: string): void {
    if (this.hasDied) return;
    this.hasDied = true;
    this.worker.terminate();
    for (const reject of this.waiting) reject(new Error(`The renderer failed: ${reason}.`));
  }
}

transferDifferences();

let current: EngineWorker | undefined;
const textListeners = new Set<(news: TypedText) => void>();
const restartListeners = new Set<() => void>();

/** Asks the worker that renders and parses. One that has died is replaced, and asked once more. */
export async function ask<Answer>(question: (engine: Remote<Engine>) => Promise<Answer>): Promise<Answer> {
  const worker = livingWorker();
  try {
    return await worker.ask(question);
  } catch (error) {
    if (!worker.hasDied) throw error;
    return livingWorker().ask(question);
  }
}

/** A new worker holds none of what the last one had rendered. */
export function onRestart(listener: () => void): void {
  restartListeners.add(listener);
}

/** Gives the way to stop listening. */
export function onTypedText(listener: (news: TypedText) => void): () => void {
  textListeners.add(listener);
  return () => textListeners.delete(listener);
}

function livingWorker(): EngineWorker {
  if (current && !current.hasDied) return current;
  const isRestart = current !== undefined;
  current = new EngineWorker();
  if (isRestart) for (const listener of restartListeners) listener();
  return current;
}
