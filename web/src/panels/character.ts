/* The character's sheet: equipment, inventory, stats, flags and postures. */
import { type ItemState, OrderType, Posture, type Sheet, type Stat } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { watch } from '../state/signal';
import { button, element, heading, panel, row } from './dom';
import { type ItemAction, itemRow } from './item-row';
import type { Tooltip } from './tooltip';
import { capitalized, idText, numberText } from './wording';

const POSTURES = [
  { posture: Posture.RESTING, name: 'Rest' },
  { posture: Posture.SLEEPING, name: 'Sleep' },
  { posture: Posture.FLYING, name: 'Fly' },
];

function actionFor({ item, slot }: ItemState, { store, actions }: Game): ItemAction | undefined {
  const info = store.definitions.get().item(item);
  if (slot) {
    return ['Remove', () => actions.order({ type: OrderType.UNEQUIP, def: item })];
  }
  if (info.slot) {
    const equip = () => {
      actions.order({ type: OrderType.EQUIP, def: item });
      store.tutorialSteps.emit('equip');
    };
    return ['Equip', equip];
  }
  return info.usable ? ['Use', () => actions.use({ item, ability: info.ability })] : undefined;
}

function statRow({ name, baseValue, current }: Stat): HTMLElement {
  const node = row(
    capitalized(idText(name)).replace(/^[HME]p\b/, (pool) => pool.toUpperCase()),
    numberText(current),
  );
  node.classList.toggle('raised', current > baseValue);
  node.classList.toggle('lowered', current < baseValue);
  return node;
}

function part(title: string, rows: HTMLElement[], whenEmpty: string): HTMLElement {
  const shown = rows.length > 0 ? rows : [element('p', 'lore', whenEmpty)];
  return panel(title, '', element('h3', '', title), ...shown);
}

function columns({ inventory, stats, flags }: Sheet, game: Game, tooltip: Tooltip): HTMLElement[] {
  const context = { definitions: game.store.definitions.get(), tooltip };
  const rows = (items: ItemState[]) =>
    items.map((entry) => itemRow(entry, context, actionFor(entry, game)));
  const progress = flags.map(({ name, value }) => row(capitalized(idText(name)), String(value)));
  return [
    element(
      'div',
      '',
      part('Equipment', rows(inventory.filter(({ slot }) => slot)), 'Nothing is equipped.'),
      part('Inventory', rows(inventory.filter(({ slot }) => !slot)), 'Nothing is carried.'),
    ),
    element(
      'div',
      '',
      part(
        'Stats',
        stats.filter(({ baseValue, current }) => baseValue || current).map(statRow),
        '',
      ),
      ...(progress.length > 0 ? [part('Progress', progress, '')] : []),
    ),
  ];
}

export function character(game: Game, tooltip: Tooltip): HTMLElement {
  const { store, actions } = game;
  const sheet = element('div', 'columns');
  const postures = POSTURES.map(({ posture, name }) => {
    const node = button('', () => actions.togglePosture(posture), name);
    store.self.subscribe((self) =>
      node.setAttribute('aria-pressed', String(self?.posture === posture)),
    );
    return node;
  });
  const title = heading('Character', () => store.openWindow.set(''));
  const node = panel(
    'Character',
    'character window glass',
    title,
    sheet,
    element('div', 'buttons', ...postures),
  );
  watch([store.openWindow, store.sheet, store.definitions], () => {
    node.hidden = store.openWindow.get() !== 'character';
    sheet.replaceChildren(...(node.hidden ? [] : columns(store.sheet.get(), game, tooltip)));
  });
  return node;
}
