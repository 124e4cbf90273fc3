/* Compares the page's picture of a map with the one that Tiled's own tmxrasterizer draws. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { Point } from '../../../web/src/geometry';
import { until } from '../../server/support/until';

/* Out of 255, in any channel. The two round differently when they blend. */
const TOLERANCE = 4;
const PAGE_BACKGROUND = '#0d0c14';

export function rasterize(map: string, ...options: string[]): Buffer {
  const file = `build/screenshots/${path.parse(map).name}-tiled.png`;
  mkdirSync(path.dirname(file), { recursive: true });
  const { status, stderr, error } = spawnSync(
    'tmxrasterizer',
    ['--no-smoothing', ...options, map, file],
    { encoding: 'utf8', env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' } },
  );
  assert.equal(status, 0, error ? `tmxrasterizer is in Debian's tiled: ${error.message}` : stderr);
  return readFileSync(file);
}

/*
 * Shows the map alone, pixel for pixel, from the same top left corner as Tiled's picture, and counts
 * the pixels that differ in the next frame.
 */
function countDifferences(page: Page, wanted: Buffer): Promise<number> {
  return page.evaluate(
    async ({ file, tolerance, background }) => {
      const { camera, store } = window.fray;
      const image = await createImageBitmap(await (await fetch(file)).blob());
      const pixelsOf = (source: CanvasImageSource) => {
        const ctx = new OffscreenCanvas(image.width, image.height).getContext('2d');
        Object.assign(ctx ?? {}, { fillStyle: background });
        ctx?.fillRect(0, 0, image.width, image.height);
        ctx?.drawImage(source, 0, 0);
        const { width, height } = document.body.getBoundingClientRect();
        return ctx?.getImageData(
          0,
          0,
          Math.min(image.width, width),
          Math.min(image.height, height),
        );
      };
      const { isometric = false, tileWidth = NaN } = store.zone.art ?? {};
      const zoom = tileWidth / camera.projection.tileWidth;
      const left = isometric ? (-store.zone.height * tileWidth) / 2 : 0;
      const center = { x: (left + innerWidth / 2) / zoom, y: innerHeight / 2 / zoom };
      Object.assign(camera, { zoom, center: camera.projection.unproject(center) });
      Object.assign(camera, { follow: () => undefined, sees: () => false });
      /* A WebGL canvas can be read only in the task that drew it. */
      await new Promise((done) => store.frames.listen(done));
      const shown = pixelsOf(document.getElementsByTagName('canvas')[0] ?? new Image())?.data ?? [];
      const expected = pixelsOf(image)?.data ?? [];
      let count = shown.length > 0 ? 0 : Infinity;
      for (let at = 0; at < shown.length; at += 4) {
        const differs = (i: number) =>
          Math.abs((shown[at + i] ?? 0) - (expected[at + i] ?? 0)) > tolerance;
        count += Number([0, 1, 2].some(differs));
      }
      return count;
    },
    {
      file: `data:image/png;base64,${wanted.toString('base64')}`,
      tolerance: TOLERANCE,
      background: PAGE_BACKGROUND,
    },
  );
}

/* Waits until no pixel differs, as images may be loading or an animation be at another frame. */
export async function expectPicture(page: Page, wanted: Buffer): Promise<void> {
  let count = NaN;
  await until(
    async () => (count = await countDifferences(page, wanted)) === 0,
    () => `the map to be as Tiled draws it, from which ${count} pixels differ`,
  );
}

/* "red,green,blue" in the next frame, at an offset in tiles from where a creature is drawn. */
export function colorBeside(page: Page, name: string, offset: Point): Promise<string | undefined> {
  return page.evaluate(
    async (wanted) => {
      const { camera, store, predictor } = window.fray;
      await new Promise((done) => store.frames.listen(done));
      const creature = store.creatures.all().find((each) => each.name === wanted.name);
      const { x, y } = camera.toScreen(
        creature ? predictor.renderPosition(creature) : camera.center,
      );
      const ctx = new OffscreenCanvas(1, 1).getContext('2d');
      const [left, top] = [x + wanted.x * camera.zoom, y + wanted.y * camera.zoom];
      const canvas = document.getElementsByTagName('canvas')[0] ?? new Image();
      ctx?.drawImage(canvas, -Math.round(left), -Math.round(top));
      return ctx?.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
    },
    { name, ...offset },
  );
}
