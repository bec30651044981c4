import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type HostStatus, limits } from '../../bridge/protocol.ts';
import { read, useBridge } from './bridge.ts';
import '@xterm/xterm/css/xterm.css';

/** xterm yields to the page only between writes. */
const writeBytes = 16 * 1024;
/** Nobody can read a flood, and drawing it takes the processor from ssh. */
const floodPauseMs = 1000;
/** Written rather than called, so that it comes after what is still queued of the last host. */
const fullReset = '\x1bc';

export function HostTerminal({ run, host }: { run: string; host: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  // Making a terminal is slow, so one serves each host in turn.
  const [opened, setOpened] = useState<Terminal>();
  useEffect(() => {
    let terminal: Terminal | undefined;
    // In a task of its own, so that the hosts are on the screen first.
    const timer = setTimeout(() => {
      terminal = element.current ? openTerminal(element.current) : undefined;
      setOpened(terminal);
    });
    return () => {
      clearTimeout(timer);
      terminal?.dispose();
    };
  }, []);
  useEffect(() => opened && follow(opened, run, host), [opened, run, host]);
  return <div ref={element} className="host-terminal" />;
}

function openTerminal(element: HTMLElement): Terminal {
  const { fontFamily, color, backgroundColor } = getComputedStyle(element);
  const terminal = new Terminal({
    convertEol: true,
    disableStdin: true,
    cursorInactiveStyle: 'none',
    scrollback: 10_000,
    fontSize: 12,
    fontFamily,
    theme: { foreground: color, background: backgroundColor },
  });
  // Output stays text: a host can't offer links. Keys stay the page's, so Tab leaves the terminal.
  terminal.parser.registerOscHandler(8, () => true);
  terminal.attachCustomKeyEventHandler(({ key }) => key === 'PageUp' || key === 'PageDown');
  const fit = new FitAddon();
  const resizes = new ResizeObserver(() => fit.fit());
  terminal.loadAddon(fit);
  terminal.loadAddon({ activate: () => resizes.observe(element), dispose: () => resizes.disconnect() });
  terminal.open(element);
  return terminal;
}

/** Asks for more output only once the last is on the screen, and of a flood only for the end. */
function follow(terminal: Terminal, run: string, host: string): () => void {
  let offset = 0;
  let state: 'idle' | 'reading' | 'stopped' = 'idle';
  const isStopped = (): boolean => state === 'stopped';
  const statusNow = (): HostStatus | undefined =>
    useBridge
      .getState()
      .runs.find(({ id }) => id === run)
      ?.hosts.find((one) => one.host === host);
  const now = (): { at: number; bytes: number } => ({
    at: performance.now(),
    bytes: statusNow()?.bytes ?? 0,
  });
  let drawn = now();

  async function catchUp(): Promise<void> {
    const status = statusNow();
    if (state !== 'idle' || !status || offset >= status.bytes) return;
    const isFlood = status.state === 'running' && status.bytes - drawn.bytes > limits.readBytes;
    if (isFlood && performance.now() - drawn.at < floodPauseMs) return;
    state = 'reading';
    const wanted = Math.min(status.bytes - offset, limits.readBytes);
    const output = await read(run, host, status.bytes - wanted);
    if (!output || isStopped()) return;
    // What has come since that status may be the start of a flood.
    const { from } = output;
    const bytes = output.bytes.subarray(0, wanted);
    if (from > offset)
      terminal.write('\n[Some output is left out here. The downloaded logs may have more.]\n');
    for (let at = 0; at < bytes.length; at += writeBytes) terminal.write(bytes.subarray(at, at + writeBytes));
    offset = from + bytes.length;
    terminal.write('', () => {
      if (isStopped()) return;
      state = 'idle';
      drawn = now();
      void catchUp();
    });
  }

  terminal.write(fullReset);
  const unsubscribe = useBridge.subscribe(catchUp);
  // A flood may stop during a pause, and no status then follows.
  const timer = setInterval(catchUp, floodPauseMs);
  void catchUp();
  return () => {
    clearInterval(timer);
    state = 'stopped';
    unsubscribe();
  };
}
