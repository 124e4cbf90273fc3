/* The controls along the bottom, and their keys. */
import { EntityFlag } from '#proto/snapshot_pb';
import { credits } from '../panels/credits';
import { button, element, panel, setText } from '../panels/dom';
import { type Creature, has } from '../state/creatures';
import { toggle, watch } from '../state/signal';
import type { Director } from './director';
import type { Playback } from './playback';
import type { Projector } from './projector';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP = 5; /* seconds */
const MOST_LISTED = 500;

function named<Control extends HTMLElement>(name: string, control: Control, key = ''): Control {
  control.setAttribute('aria-label', name);
  control.title = key ? `${name} (${key})` : name;
  return control;
}

function timeText(seconds: number): string {
  const tenths = Math.floor(10 * seconds + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function tickInput(type: 'range' | 'number', playback: Playback, projector: Projector) {
  const input = element('input');
  Object.assign(input, { type, min: playback.reel.first, max: playback.reel.last });
  input.addEventListener(type === 'range' ? 'input' : 'change', () => {
    if (Number.isFinite(input.valueAsNumber)) {
      playback.seek(input.valueAsNumber);
    }
  });
  /* Gives the keys back to the page. */
  input.addEventListener(type === 'range' ? 'pointerup' : 'change', () => input.blur());
  projector.shownTick.subscribe((tick) => {
    /* A number that is being typed is left alone. */
    if (type === 'range' || document.activeElement !== input) {
      input.valueAsNumber = tick;
    }
  });
  return input;
}

function clock({ reel }: Playback, projector: Projector): HTMLElement {
  const made = element('span', 'clock');
  const timeOf = (tick: number) => timeText((tick - reel.first + 1) / reel.outline.tickRate);
  const whole = `${timeOf(reel.last)}${reel.outline.hasEnding ? '' : ' (cut off)'}`;
  watch([projector.shownTick, projector.failure], () => {
    setText(made, projector.failure.get() || `${timeOf(projector.shownTick.get())} of ${whole}`);
  });
  return made;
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
function creatureChoice(projector: Projector, director: Director): HTMLElement {
  const prompt = new Option('Follow…', '');
  const choice = element('select', '', prompt);
  const rank = (creature: Creature) => (has(creature, EntityFlag.PLAYER) ? 0 : 1);
  choice.addEventListener('focus', () => {
    const all = projector.creatures.all();
    all.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
    const options = all.slice(0, MOST_LISTED).map(({ id, name }) => new Option(name, String(id)));
    choice.replaceChildren(prompt, ...options);
  });
  choice.addEventListener('change', () => {
    director.follow(BigInt(choice.value));
    choice.value = '';
    choice.blur();
  });
  return named('Follow', choice);
}

function listenForKeys(playback: Playback, projector: Projector): void {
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
    Home: () => playback.seek(playback.reel.first),
    End: () => playback.seek(playback.reel.last),
    m: () => toggle(projector.isExplaining),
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

export function transport(playback: Playback, projector: Projector, director: Director) {
  const play = button('play primary', () => playback.toggle());
  const mind = button('', () => toggle(projector.isExplaining), 'Mind');
  playback.isPlaying.subscribe((isPlaying) => setText(play, isPlaying ? 'Pause' : 'Play'));
  projector.isExplaining.subscribe((isOn) => mind.setAttribute('aria-pressed', String(isOn)));
  listenForKeys(playback, projector);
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
    clock(playback, projector),
    'Tick',
    named('Tick', tickInput('number', playback, projector)),
    creatureChoice(projector, director),
    named('Mind overlay', mind, 'M'),
  );
  const slider = named('Position', tickInput('range', playback, projector), '← →');
  return panel('Playback', 'transport glass', slider, line, credits());
}
