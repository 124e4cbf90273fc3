/* The page of `fray replay --watch`: the game's scene and panels, fed from a recording. */
import type { View } from '../game';
import { element } from '../panels/dom';
import { mind } from '../panels/mind';
import { minimap } from '../panels/minimap';
import { targetFrame } from '../panels/target-frame';
import { Tooltip } from '../panels/tooltip';
import { Camera } from '../scene/camera';
import { Scene } from '../scene/scene';
import { commentary } from './commentary';
import { Director } from './director';
import { Playback } from './playback';
import { Projector } from './projector';
import { Reel } from './reel';
import { transport } from './transport';

function createHud(view: View, playback: Playback, controls: HTMLElement): HTMLElement {
  const { store } = view;
  const tooltip = new Tooltip();
  store.frames.listen(() => tooltip.update());
  return element(
    'main',
    'hud replay',
    element('div', 'frames', targetFrame(store, tooltip)),
    commentary(view, playback),
    element(
      'div',
      'corner',
      minimap(store),
      mind(store, 'Click an NPC to see why it does what it does.'),
    ),
    controls,
    tooltip.element,
  );
}

function runFrames(scene: Scene, playback: Playback, director: Director): void {
  let last = performance.now();
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - last) / 1000;
    last = now;
    playback.advance(seconds);
    scene.advance(seconds, director.aim());
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  const reel = await Reel.open();
  const projector = new Projector();
  const view = { store: projector, motion: projector, camera: new Camera(projector) };
  const scene = await Scene.create(view);
  const playback = new Playback(reel, projector);
  const director = new Director(projector, view.camera);
  const controls = transport(playback, projector, director);
  director.listenTo(scene.element);
  document.title = `${reel.outline.name} – Fray replay`;
  document.body.replaceChildren(scene.element, createHud(view, playback, controls));
  playback.seek(reel.first);
  runFrames(scene, playback, director);
}

start().catch((error: unknown) => {
  const text = `The recording cannot be shown: ${String(error)}`;
  document.body.replaceChildren(element('p', 'boot', text));
});
