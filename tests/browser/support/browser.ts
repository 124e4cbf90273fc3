/* Headless Chromium, and the real server with the real page. */
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { type Browser, chromium, firefox } from 'playwright-core';
import { Server } from '../../server/support/server';

const PAGE = path.resolve('build/share/fray/web');

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.FRAY_CHROMIUM ?? candidates.find((file) => existsSync(file));
  if (!found) {
    throw new Error('Chromium is not on the PATH: install it, or name it in FRAY_CHROMIUM');
  }
  return found;
}

export function launch(): Promise<Browser> {
  const executablePath = process.env.FRAY_FIREFOX;
  if (executablePath) {
    /* This channel drives an ordinary Firefox, by WebDriver BiDi. Headless, it has no WebGL. */
    const firefoxUserPrefs = { 'webgl.force-enabled': true };
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath,
      firefoxUserPrefs,
      headless: false,
    });
  }
  return chromium.launch({
    executablePath: findChromium(),
    /* WebGL in software, and the page composed without it, which is much the cheaper. */
    args: ['--enable-unsafe-swiftshader', '--disable-gpu-compositing', '--disable-quic'],
  });
}

/* Not yet started, so that its copy of the world can be edited. */
export function serverFor(test: TestContext, world: string): Server {
  if (!existsSync(path.join(PAGE, 'fray.wasm'))) {
    throw new Error('the page is not built: run `npm run build`');
  }
  const server = new Server(test, world);
  rmSync(server.page, { recursive: true });
  symlinkSync(PAGE, server.page);
  return server;
}
