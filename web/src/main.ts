/* Starts the page and runs the frame loop: input, prediction, camera, rendering. */
import { startAudio } from './audio/audio';
import { createGame, type Game } from './game';
import { Joystick } from './input/joystick';
import { Keyboard } from './input/keyboard';
import { Pointer } from './input/pointer';
import { element } from './panels/dom';
import { createHud } from './panels/hud';
import { lobby } from './panels/lobby';
import { Core } from './predict/core';
import { Scene } from './scene/scene';

/* Seconds without an animation frame after which the page is taken to be in the background. */
const FRAME_TIMEOUT = 0.15;

function runFrames(game: Game, scene: Scene, joystick: Joystick): void {
  const keyboard = new Keyboard(game);
  let lastInput = performance.now();
  let lastFrame = lastInput;
  const since = (time: number) => (performance.now() - time) / 1000;
  const updateInput = () => {
    const seconds = since(lastInput);
    lastInput += 1000 * seconds;
    const keys = keyboard.direction;
    const direction = keys.x !== 0 || keys.y !== 0 ? keys : joystick.direction;
    game.actions.steer(direction, keyboard.isSprinting || joystick.isSprinting);
    game.predictor.advance(seconds);
  };
  const frame = () => {
    requestAnimationFrame(frame);
    const seconds = since(lastFrame);
    lastFrame += 1000 * seconds;
    updateInput();
    scene.advance(seconds);
  };
  requestAnimationFrame(frame);
  /* A background tab gets no frames and few timers, but its socket still delivers snapshots. */
  game.store.snapshots.listen(() => {
    if (since(lastFrame) > FRAME_TIMEOUT) {
      updateInput();
    }
  });
}

async function start(): Promise<void> {
  const game = await createGame(await Core.load(await (await fetch('fray.wasm')).arrayBuffer()));
  const scene = await Scene.create(game);
  const joystick = new Joystick();
  new Pointer(game, scene.element);
  startAudio(game, scene.footsteps);
  document.body.replaceChildren(scene.element, createHud(game, joystick.element), lobby(game));
  window.fray = game;
  game.session.start();
  runFrames(game, scene, joystick);
}

start().catch((error: unknown) => {
  document.body.replaceChildren(element('p', 'boot', `The game could not start: ${String(error)}`));
});
