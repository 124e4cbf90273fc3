/* The controls along the bottom, and their keys. */
import { EntityFlag } from '#proto/snapshot_pb';
import { credits } from '../panels/credits';
import { button, element, panel, setText } from '../panels/dom';
import { type Creature, has } from '../state/creatures';
import { toggle, watch } from '../state/signal';
import type { CameraController } from './camera-controller';
import type { Playback } from './playback';
import type { ReplayStore } from './replay-store';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP = 5; /* seconds */
const MAX_LISTED = 500;

function named<Control extends HTMLElement>(name: string, control: Control, key = ''): Control {
  control.setAttribute('aria-label', name);
  control.title = key ? `${name} (${key})` : name;
  return control;
}

function timeText(seconds: number): string {
  const tenths = Math.floor(10 * seconds + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function tickInput(type: 'range' | 'number', playback: Playback, store: ReplayStore) {
  const input = element('input');
  Object.assign(input, { type, min: playback.recording.first, max: playback.recording.last });
  input.addEventListener(type === 'range' ? 'input' : 'change', () => {
    if (Number.isFinite(input.valueAsNumber)) {
      playback.seek(input.valueAsNumber);
    }
  });
  /* Drops the focus, so that the keyboard shortcuts work again. */
  input.addEventListener(type === 'range' ? 'pointerup' : 'change', () => input.blur());
  store.shownTick.subscribe((tick) => {
    /* A number that is being typed is left alone. */
    if (type === 'range' || document.activeElement !== input) {
      input.valueAsNumber = tick;
    }
  });
  return input;
}

function clock({ recording }: Playback, store: ReplayStore): HTMLElement {
  const node = element('span', 'clock');
  const timeOf = (tick: number) =>
    timeText((tick - recording.first + 1) / recording.outline.tickRate);
  const whole = `${timeOf(recording.last)}${recording.outline.hasEnding ? '' : ' (cut off)'}`;
  watch([store.shownTick, store.failure], () => {
    setText(node, store.failure.get() || `${timeOf(store.shownTick.get())} of ${whole}`);
  });
  return node;
}

function speedChoice({ speed }: Playback): HTMLElement {
  const choice = element('select', '', ...SPEEDS.map((each) => new Option(`${each}×`, `${each}`)));
  speed.subscribe((chosen) => (choice.value = String(chosen)));
  choice.addEventListener('change', () => {
    speed.set(Number(choice.value));
    choice.blur();
  });
  return named('Speed', choice, '↑ ↓');
}

/* Filled as it is opened, with players first. */
function creatureChoice(store: ReplayStore, controller: CameraController): HTMLElement {
  const prompt = new Option('Follow…', '');
  const choice = element('select', '', prompt);
  const rank = (creature: Creature) => (has(creature, EntityFlag.PLAYER) ? 0 : 1);
  choice.addEventListener('focus', () => {
    const all = store.creatures.all();
    all.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
    const options = all.slice(0, MAX_LISTED).map(({ id, name }) => new Option(name, String(id)));
    choice.replaceChildren(prompt, ...options);
  });
  choice.addEventListener('change', () => {
    controller.follow(BigInt(choice.value));
    choice.value = '';
    choice.blur();
  });
  return named('Follow', choice);
}

function listenForKeys(playback: Playback, store: ReplayStore): void {
  const changeSpeed = (by: number) => {
    playback.speed.set(SPEEDS[SPEEDS.indexOf(playback.speed.get()) + by] ?? playback.speed.get());
  };
  const keys: Partial<Record<string, () => void>> = {
    ' ': () => playback.toggle(),
    ',': () => playback.stepBack(),
    '.': () => playback.stepForward(),
    ArrowLeft: () => playback.skip(-SKIP),
    ArrowRight: () => playback.skip(SKIP),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    Home: () => playback.seek(playback.recording.first),
    End: () => playback.seek(playback.recording.last),
    m: () => toggle(store.isExplaining),
  };
  addEventListener('keydown', (event) => {
    const action = keys[event.key];
    const isForPage = event.target === document.body;
    if (action && isForPage && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  });
}

export function playbackControls(
  playback: Playback,
  store: ReplayStore,
  controller: CameraController,
) {
  const play = button('play primary', () => playback.toggle());
  const mind = button('', () => toggle(store.isExplaining), 'Mind');
  playback.isPlaying.subscribe((isPlaying) => setText(play, isPlaying ? 'Pause' : 'Play'));
  store.isExplaining.subscribe((isOn) => mind.setAttribute('aria-pressed', String(isOn)));
  listenForKeys(playback, store);
  const line = element(
    'div',
    'line',
    play,
    named(
      'One tick back',
      button('', () => playback.stepBack(), '‹'),
      ',',
    ),
    named(
      'One tick forward',
      button('', () => playback.stepForward(), '›'),
      '.',
    ),
    speedChoice(playback),
    clock(playback, store),
    'Tick',
    named('Tick', tickInput('number', playback, store)),
    creatureChoice(store, controller),
    named('Mind overlay', mind, 'M'),
  );
  const slider = named('Position', tickInput('range', playback, store), '← →');
  return panel('Playback', 'transport glass', slider, line, credits());
}
