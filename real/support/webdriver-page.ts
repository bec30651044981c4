import { unzipSync } from 'fflate';
import { By, until, type WebDriver, type WebElement } from 'selenium-webdriver';
import { expect } from 'vitest';

/** Only a failure waits this long. */
export const patience = { timeout: 120_000 };

/** The app, driven through WebDriver. */
export class Page {
  constructor(readonly driver: WebDriver) {}

  find(locator: string | By) {
    const by = typeof locator === 'string' ? By.css(locator) : locator;
    return this.driver.wait(until.elementLocated(by), patience.timeout, `Nothing matches ${by}`, 50);
  }

  async waitFor(condition: string) {
    await expect
      .poll(() => this.driver.executeScript(`return Boolean(${condition})`), {
        ...patience,
        message: condition,
      })
      .toBe(true);
  }

  /** Monaco replaces its lines as it draws, so WebDriver can't hold on to one. */
  ready() {
    return this.waitFor('document.querySelector(".view-line")');
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.waitFor('!window.faults');
    await this.watch();
  }

  press(label: string) {
    return this.find(By.xpath(`//button[starts-with(normalize-space(), "${label}")]`)).click();
  }

  /** From here on, keeps the page's uncaught errors and what it hands to the browser as a download. */
  watch() {
    return this.driver.executeScript(`
      window.faults = [];
      addEventListener('error', ({ message }) => faults.push(message));
      addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
      addEventListener('securitypolicyviolation', ({ violatedDirective }) => faults.push(violatedDirective));
      // WebDriver has no downloads, and WebKit's browser would ask where to save.
      const blobs = new Map();
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => {
        const url = createObjectURL(blob);
        blobs.set(url, blob);
        return url;
      };
      HTMLAnchorElement.prototype.click = function () {
        window.downloaded = blobs.get(this.href);
      };`);
  }

  faults() {
    return this.driver.executeScript('return faults');
  }

  async openPreset(id: string) {
    await this.waitFor('document.querySelector(".start, .top-bar")');
    const [home] = await this.driver.findElements(By.css('.top-bar h1 button'));
    await home?.click();
    const preset = await this.find(`[data-preset="${id}"]`);
    if (await this.driver.executeScript('return arguments[0].closest("details") !== null', preset))
      await this.find('.gallery-older summary').click();
    await preset.click();
    await this.ready();
  }

  /** Gives a field of a task, or else of the schema's own form. */
  async field(name: string, task?: string) {
    if (task) {
      await this.press('Overview');
      await this.press(task);
    } else {
      const [views] = await this.driver.findElements(By.css('.form-views'));
      if (views) await this.press('All fields');
    }
    return this.find(`[name="${name}"]`);
  }

  async typeOver(control: WebElement, text: string) {
    await control.click();
    await this.driver.executeScript('arguments[0].select()', control);
    await this.driver.actions().sendKeys(text).perform();
  }

  /** The lines that the editor has on screen. */
  async paneText() {
    const text = await this.driver.executeScript<string>(
      'return document.querySelector(".editor .view-lines").textContent',
    );
    return text.replaceAll('\u00a0', ' ');
  }

  async exportZip() {
    await this.press('Export');
    await this.press('Download zip');
    const bytes = await this.driver.executeScript<number[]>(
      'return downloaded.arrayBuffer().then((buffer) => [...new Uint8Array(buffer)])',
    );
    return unzipSync(Uint8Array.from(bytes));
  }
}
