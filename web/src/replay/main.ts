/* The page of `fray replay --watch`: the game's scene and panels, fed from a recording. */
import type { View } from '../game';
import { element } from '../panels/dom';
import { mind } from '../panels/mind';
import { minimap } from '../panels/minimap';
import { targetFrame } from '../panels/target-frame';
import { Tooltip } from '../panels/tooltip';
import { Camera } from '../scene/camera';
import { Scene } from '../scene/scene';
import { Narrator } from '../state/narrator';
import { combatLog } from './combat-log';
import { CameraController } from './camera-controller';
import { Playback } from './playback';
import { ReplayStore } from './replay-store';
import { RecordingLoader } from './recording-loader';
import { playbackControls } from './playback-controls';

function createHud(view: View, playback: Playback, controls: HTMLElement): HTMLElement {
  const { store } = view;
  const tooltip = new Tooltip(store);
  store.frames.listen(() => tooltip.update());
  return element(
    'main',
    'hud replay',
    element('div', 'frames', targetFrame(store, tooltip)),
    combatLog(view, playback),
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

function runFrames(scene: Scene, playback: Playback, controller: CameraController): void {
  let last = performance.now();
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - last) / 1000;
    last = now;
    playback.advance(seconds);
    scene.advance(seconds, controller.aim());
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  const recording = await RecordingLoader.open();
  const store = new ReplayStore();
  const narrator = await Narrator.load(store);
  const view = { store, predictor: store, camera: new Camera(store), narrator };
  const scene = await Scene.create(view);
  const playback = new Playback(recording, store);
  const controller = new CameraController(store, view.camera);
  const controls = playbackControls(playback, store, controller);
  controller.listenTo(scene.element);
  document.title = `${recording.outline.name} – Fray replay`;
  document.body.replaceChildren(scene.element, createHud(view, playback, controls));
  playback.seek(recording.first);
  runFrames(scene, playback, controller);
}

start().catch((error: unknown) => {
  const text = `The recording cannot be shown: ${String(error)}`;
  document.body.replaceChildren(element('p', 'boot', text));
});
