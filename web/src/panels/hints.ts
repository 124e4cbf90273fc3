/* Teaches the controls one at a time, each when it is of use, until the player has tried it. */
import { EntityFlag } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { distance } from '../geometry';
import { relationOf } from '../scene/looks';
import { type Creature, has, isDead, isFighting, NOBODY } from '../state/creatures';
import { Remembered } from '../state/preferences';
import type { Deed, Store } from '../state/store';
import { button, type Child, element, panel, refiller } from './dom';

const NEAR = 9; /* tiles */

interface Hint {
  deed: Deed;
  /* A key is written in brackets. */
  keys: string;
  touch: string;
  /* It is shown while a creature of which this holds is near. The player is one of those. */
  near?: (creature: Creature, store: Store) => boolean;
}

function hasUnwornGear({ sheet, definitions }: Store): boolean {
  const { inventory } = sheet.get();
  const isFree = (slot: string) => slot !== '' && !inventory.some((worn) => worn.slot === slot);
  return inventory.some(({ item }) => isFree(definitions.get().item(item).slot));
}

const HINTS: Hint[] = [
  {
    deed: 'move',
    keys: '[W][A][S][D] or click the ground to move',
    touch: 'Drag the stick or tap the ground to move',
  },
  {
    deed: 'attack',
    keys: 'Click an enemy to attack it, or press [Tab] and then [F]',
    touch: 'Tap an enemy to attack it',
    near: (creature, store) => relationOf(creature, store) === 'enemy' && !isDead(creature),
  },
  {
    deed: 'cast',
    keys: '[1][2][3] and so on use your abilities',
    touch: 'The buttons on the right use your abilities',
    near: (creature, store) => creature.id === store.ownId && isFighting(creature),
  },
  {
    deed: 'loot',
    keys: 'Click a corpse with a bag, or press [E], to loot it',
    touch: 'Tap a corpse with a bag to loot it',
    near: (creature) => has(creature, EntityFlag.HAS_LOOT),
  },
  {
    deed: 'equip',
    keys: 'You carry something to wear: press [I] and click it',
    touch: 'You carry something to wear: open the backpack and tap it',
    near: (creature, store) => creature.id === store.ownId && hasUnwornGear(store),
  },
  {
    deed: 'talk',
    keys: 'Click someone with a speech bubble, or press [E], to talk',
    touch: 'Tap someone with a speech bubble to talk',
    near: (creature) => has(creature, EntityFlag.HAS_DIALOGUE) && !isDead(creature),
  },
  {
    deed: 'sprint',
    keys: 'Hold [Shift] to sprint. [H] lists all the controls',
    touch: 'Push the stick past its rim to sprint',
    near: (creature, store) => creature.id === store.ownId && !isFighting(creature),
  },
];

export function withKeys(text: string): Child[] {
  return text.split(/[[\]]/).map((part, i) => (i % 2 === 1 ? element('kbd', '', part) : part));
}

function isOfUse({ near }: Hint, store: Store): boolean {
  const self = store.self.get();
  const fits = (other: Creature) =>
    !!self && distance(store.zone, self, other) < NEAR && near?.(other, store);
  return !near || store.creatures.all().some(fits);
}

export function hints({ store }: Game): HTMLElement {
  const remembered = new Remembered('hints');
  const learnt = new Set(remembered.get().split(' '));
  const learn = (deed: Deed) => {
    if (!learnt.has(deed)) {
      remembered.set([...learnt.add(deed)].join(' '));
    }
  };
  const text = element('p');
  const dismiss = button('close', () => HINTS.forEach(({ deed }) => learn(deed)), '×');
  const made = panel('Hint', 'hint glass', text, dismiss);
  const refill = refiller(text);
  dismiss.setAttribute('aria-label', 'No more hints');
  made.hidden = true;
  store.deeds.listen(learn);
  store.snapshots.listen(() => {
    const hint = HINTS.find((each) => !learnt.has(each.deed) && isOfUse(each, store));
    const isTouch = matchMedia('(pointer: coarse)').matches;
    const isBusy = store.dialogue.get().npc !== NOBODY || store.selection.get().loot.length > 0;
    made.hidden = !hint || isBusy;
    refill([hint], () => withKeys((isTouch ? hint?.touch : hint?.keys) ?? ''));
  });
  return made;
}
