/* The keyboard: held keys steer, and the rest each do one thing. */
import { Posture } from '#proto/snapshot_pb';
import type { Game } from '../game';
import type { Point } from '../geometry';
import { cycleFocus } from '../panels/dom';
import { NOBODY } from '../state/creatures';
import { toggle, toggleTo } from '../state/signal';
import { keyOf, type Slot } from './slots';

const DIRECTIONS = {
  north: ['KeyW', 'ArrowUp'],
  south: ['KeyS', 'ArrowDown'],
  west: ['KeyA', 'ArrowLeft'],
  east: ['KeyD', 'ArrowRight'],
};

/* Moves through the controls of the open window, or else through the enemies. */
function tab({ store, actions }: Game, step: 1 | -1): void {
  const name = store.openWindow.get();
  const open = name && document.querySelector(`.window.${name}`);
  if (open) {
    cycleFocus(open, step);
  } else {
    actions.cycleTarget(step);
  }
}

const SHORTCUTS: Partial<Record<string, (game: Game, event: KeyboardEvent) => void>> = {
  Tab: (game, event) => tab(game, event.shiftKey ? -1 : 1),
  Escape: ({ actions }) => actions.cancel(),
  KeyF: ({ actions }) => actions.attack(),
  KeyE: ({ actions }) => actions.interact(),
  KeyR: ({ actions }) => actions.togglePosture(Posture.RESTING),
  KeyI: ({ store }) => toggleTo(store.openWindow, 'character', ''),
  KeyL: ({ store }) => toggleTo(store.openWindow, 'quests', ''),
  KeyH: ({ store }) => toggleTo(store.openWindow, 'help', ''),
  KeyM: ({ store }) => toggle(store.isMuted),
  KeyN: ({ store }) => toggle(store.showsNetwork),
  KeyO: ({ store }) => store.isExplaining.set(store.isBuilder && !store.isExplaining.get()),
  Equal: ({ camera }) => camera.zoomBy(1.2),
  Minus: ({ camera }) => camera.zoomBy(1 / 1.2),
};

export class Keyboard {
  private readonly held = new Set<string>();
  /* Keys pressed since the last input was sent, so that a tap between two inputs still counts. */
  private readonly tapped = new Set<string>();

  constructor(private readonly game: Game) {
    game.predictor.inputs.listen(() => this.tapped.clear());
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('keyup', (event) => this.lift(event.code));
    addEventListener('blur', () => this.held.forEach((code) => this.lift(code)));
  }

  get isSprinting(): boolean {
    return this.held.has('ShiftLeft') || this.held.has('ShiftRight');
  }

  get direction(): Point {
    const isDown = (codes: string[]) =>
      Number(codes.some((code) => this.held.has(code) || this.tapped.has(code)));
    const { north, south, west, east } = DIRECTIONS;
    return { x: isDown(east) - isDown(west), y: isDown(south) - isDown(north) };
  }

  private press(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isBrowsers || this.game.store.stage.get() !== 'playing') {
      return;
    }
    const shortcut = SHORTCUTS[event.code];
    if (shortcut ?? event.code.startsWith('Arrow')) {
      event.preventDefault();
    }
    if (!event.repeat) {
      this.held.add(event.code);
      this.tapped.add(event.code);
      shortcut?.(this.game, event);
      this.pressSlot(event.code);
    }
  }

  private slotFor(code: string): Slot | undefined {
    return this.game.slots.get().find(({ key }) => key === keyOf(code));
  }

  /* In a dialogue, the number keys choose a reply, or after those a shop or a bank. */
  private pressSlot(code: string): void {
    const { store, actions } = this.game;
    const dialogue = store.dialogue.get();
    const choice = Number(keyOf(code));
    const slot = this.slotFor(code);
    const isTalking = dialogue.npc !== NOBODY && !actions.dealings.isAtMerchant;
    const service = actions.dealings.servicesOf(dialogue.npc)[choice - dialogue.choices.length - 1];
    if (isTalking && dialogue.choices[choice - 1] !== undefined) {
      actions.reply(choice);
    } else if (isTalking && service) {
      actions.dealings.open(service, dialogue.npc);
    } else if (slot) {
      actions.use(slot);
    }
  }

  private lift(code: string): void {
    const usable = this.slotFor(code);
    if (this.held.delete(code) && usable) {
      this.game.actions.release(usable);
    }
  }
}
