/* Teaches the controls one at a time, each when it is of use, until the player has tried it. */
import { EntityFlag } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { distance } from '../geometry';
import { relationOf } from '../scene/appearance';
import { type Creature, has, isDead, isFighting, NOBODY } from '../state/creatures';
import { StoredValue } from '../state/preferences';
import type { TutorialStep, Store } from '../state/store';
import { button, type Child, element, panel, cachedRenderer } from './dom';

const NEAR = 9; /* tiles */

interface Hint {
  step: TutorialStep;
  /* A key is written in brackets. */
  keys: string;
  touch: string;
  /* Shown while a creature that matches this is near. The player itself counts. */
  near?: (creature: Creature, store: Store) => boolean;
}

function hasUnwornGear(store: Store): boolean {
  const inventory = store.inventory.get().items;
  const isFree = (slot: string) => slot !== '' && !inventory.some((worn) => worn.slot === slot);
  return inventory.some(({ item }) => isFree(store.definitions.get().item(item).slot));
}

const HINTS: Hint[] = [
  {
    step: 'move',
    keys: '[W][A][S][D] or click the ground to move',
    touch: 'Drag the stick or tap the ground to move',
  },
  {
    step: 'attack',
    keys: 'Click an enemy to attack it, or press [Tab] and then [F]',
    touch: 'Tap an enemy to attack it',
    near: (creature, store) => relationOf(creature, store) === 'enemy' && !isDead(creature),
  },
  {
    step: 'cast',
    keys: '[1][2][3] and so on use your abilities',
    touch: 'The buttons on the right use your abilities',
    near: (creature, store) => creature.id === store.ownId && isFighting(creature),
  },
  {
    step: 'loot',
    keys: 'Click a corpse with a bag, or press [E], to loot it',
    touch: 'Tap a corpse with a bag to loot it',
    near: (creature) => has(creature, EntityFlag.HAS_LOOT),
  },
  {
    step: 'equip',
    keys: 'You carry something to wear: press [I] and click it',
    touch: 'You carry something to wear: open the backpack and tap it',
    near: (creature, store) => creature.id === store.ownId && hasUnwornGear(store),
  },
  {
    step: 'talk',
    keys: 'Click someone with a speech bubble, or press [E], to talk',
    touch: 'Tap someone with a speech bubble to talk',
    near: (creature, store) => store.canTalkTo(creature) && !isDead(creature),
  },
  {
    step: 'sprint',
    keys: 'Hold [Shift] to sprint. [H] lists all the controls',
    touch: 'Push the stick past its rim to sprint',
    near: (creature, store) => creature.id === store.ownId && !isFighting(creature),
  },
];

export function withKeys(text: string): Child[] {
  return text.split(/[[\]]/).map((part, i) => (i % 2 === 1 ? element('kbd', '', part) : part));
}

function isRelevant({ near }: Hint, store: Store): boolean {
  const self = store.self.get();
  const fits = (other: Creature) =>
    !!self && distance(store.zone, self, other) < NEAR && near?.(other, store);
  return !near || store.creatures.all().some(fits);
}

export function hints({ store }: Game): HTMLElement {
  const stored = new StoredValue('hints');
  const learnt = new Set(stored.get().split(' '));
  const learn = (step: TutorialStep) => {
    if (!learnt.has(step)) {
      stored.set([...learnt.add(step)].join(' '));
    }
  };
  const text = element('p');
  const dismiss = button('close', () => HINTS.forEach(({ step }) => learn(step)), '×');
  const node = panel('Hint', 'hint glass', text, dismiss);
  const render = cachedRenderer(text);
  dismiss.setAttribute('aria-label', 'No more hints');
  node.hidden = true;
  store.tutorialSteps.listen(learn);
  store.snapshots.listen(() => {
    const hint = HINTS.find((each) => !learnt.has(each.step) && isRelevant(each, store));
    const isTouch = matchMedia('(pointer: coarse)').matches;
    const isBusy = store.dialogue.get().npc !== NOBODY || store.selection.get().loot.length > 0;
    node.hidden = !hint || isBusy || store.openWindow.get() !== '';
    render([hint], () => withKeys((isTouch ? hint?.touch : hint?.keys) ?? ''));
  });
  return node;
}
