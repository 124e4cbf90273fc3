/* The player's pets, and the orders and stances that go to all of them. */
import { OrderType, type Pet, Stance } from '#proto/snapshot_pb';
import { emblemOf } from '../emblems';
import type { Game } from '../game';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { button, element, emblemElement, iconButton, panel, cachedRenderer } from './dom';

const STANCES = [
  { stance: Stance.PASSIVE, name: 'Passive', icon: 'dove' },
  { stance: Stance.DEFENSIVE, name: 'Defensive', icon: 'shield' },
  { stance: Stance.AGGRESSIVE, name: 'Aggressive', icon: 'sword-brandish' },
];

function petFrame(store: Store, pet: Pet, health: Bar): HTMLElement {
  const emblem = emblemElement(emblemOf(store.definitions.get().creature(pet), 'paw-print'));
  const body = element(
    'div',
    'body',
    element('div', 'title', element('span', 'name', pet.name)),
    health.element,
  );
  return button(
    'companion glass',
    () => store.target.set(store.creatures.get(pet.entity)),
    emblem,
    body,
  );
}

function commands({ store, actions }: Game): HTMLElement {
  const stances = STANCES.map(({ stance, name, icon }) => {
    const node = iconButton(`${name} stance`, icon, () =>
      actions.order({ type: OrderType.PET_STANCE, value: stance }),
    );
    store.pets.subscribe(({ pets }) =>
      node.setAttribute('aria-pressed', String(pets[0]?.stance === stance)),
    );
    return node;
  });
  return element(
    'div',
    'commands',
    iconButton('Pet: attack', 'crossed-swords', () =>
      actions.order({ type: OrderType.PET_ATTACK, target: actions.enemy()?.id }),
    ),
    iconButton('Pet: follow', 'footprint', () => actions.order({ type: OrderType.PET_FOLLOW })),
    iconButton('Pet: stay', 'halt', () => actions.order({ type: OrderType.PET_STAY })),
    ...stances,
  );
}

export function pets(game: Game): HTMLElement {
  const { store } = game;
  const list = element('div', 'companions');
  const node = panel('Pets', 'companions', list, commands(game));
  const render = cachedRenderer(list);
  let bars: Bar[] = [];
  store.pets.subscribe(({ pets: all }) => {
    node.hidden = all.length === 0;
    render(
      all.map(({ entity }) => entity),
      () => {
        bars = [];
        return all.map((pet, index) => petFrame(store, pet, (bars[index] = new Bar('hp'))));
      },
    );
    all.forEach((pet, index) =>
      bars[index]?.showPool('HP', { current: pet.hpCurrent, max: pet.hpMax }),
    );
  });
  return node;
}
