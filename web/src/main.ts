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

function runFrames(game: Game, scene: Scene, joystick: Joystick): void {
  const keyboard = new Keyboard(game);
  let last = performance.now();
  const frame = () => {
    requestAnimationFrame(frame);
    const seconds = (performance.now() - last) / 1000;
    last += 1000 * seconds;
    const keys = keyboard.direction;
    const direction = keys.x !== 0 || keys.y !== 0 ? keys : joystick.direction;
    game.actions.steer(direction, keyboard.isSprinting || joystick.isSprinting);
    game.predictor.advance(seconds);
    scene.advance(seconds);
  };
  requestAnimationFrame(frame);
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
