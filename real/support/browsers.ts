import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { WebDriver } from 'selenium-webdriver';
import firefox from 'selenium-webdriver/firefox.js';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findProgram } from '../../scripts/run.mjs';

export interface Browser {
  driver: WebDriver;
  stop(): Promise<void>;
}

function programNamed(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} isn't on PATH. npm run test:real installs it.`);
  return path;
}

/** Keeps all that a browser writes in `home`. */
function environmentIn(home: string) {
  mkdirSync(home, { recursive: true });
  return { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8' };
}

async function startFirefox(scratch: string): Promise<Browser> {
  const options = new firefox.Options()
    .setBinary(programNamed('firefox-esr'))
    .addArguments('--headless')
    // With no names and no proxy, Firefox's own services stay off the network. The app's address needs neither.
    .setPreference('network.dns.disabled', true)
    .setPreference('network.proxy.type', 0)
    .setPreference('network.connectivity-service.enabled', false)
    .setPreference('network.captive-portal-service.enabled', false);
  const service = new firefox.ServiceBuilder(resolve('.tools/geckodriver/bin/geckodriver'))
    .setEnvironment(environmentIn(join(scratch, 'firefox')))
    .build();
  const driver = await firefox.Driver.createSession(options, service);
  return { driver, stop: () => driver.quit() };
}

/** WebKitGTK's own small browser, which has no services and no headless mode. */
async function startWebKit(scratch: string): Promise<Browser> {
  const screen = spawn(programNamed('Xvfb'), ['-displayfd', '1', '-screen', '0', '1600x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(createInterface(screen.stdout), 'line');
  const builder = new DriverService.Builder(programNamed('WebKitWebDriver'))
    .setLoopback(true)
    .setEnvironment({
      ...environmentIn(join(scratch, 'webkit')),
      DISPLAY: `:${display}`,
      // There is no graphics card, and drawing as if there were takes most of the time.
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
    });
  const service = builder.build();
  const client = service.start().then((url) => new HttpClient(url));
  const driver = await WebDriver.createSession(
    new Executor(client),
    { browserName: 'MiniBrowser' },
    async () => {
      await service.kill();
      screen.kill();
    },
  );
  return { driver, stop: () => driver.quit() };
}

export const browsers = { Firefox: startFirefox, WebKit: startWebKit };
