/* The character's sheet: equipment, inventory, stats, progress and postures. */
import { OrderType, Posture, type Stat } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { spareStacks, type Stack, wornStacks } from '../state/inventory';
import { watch } from '../state/signal';
import { standingOf } from '../state/standing';
import type { Store } from '../state/store';
import { button, element, heading, panel, replaceKeepingFocus, row } from './dom';
import { type ItemAction, itemRow } from './item-row';
import type { Tooltip } from './tooltip';
import { capitalized, idText, numberText } from './wording';

const POSTURES = [
  { posture: Posture.RESTING, name: 'Rest' },
  { posture: Posture.SLEEPING, name: 'Sleep' },
  { posture: Posture.FLYING, name: 'Fly' },
];

function actionFor({ item, slot }: Stack, { store, actions }: Game): ItemAction | undefined {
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

function progressRows(store: Store): HTMLElement[] {
  const { level, gained: experience, needed } = standingOf(store);
  const gained = needed ? `${experience ?? 0}/${needed}` : experience?.toString();
  return [
    ...(level === undefined ? [] : [row('Level', String(level))]),
    ...(gained === undefined ? [] : [row('Experience', gained)]),
  ];
}

function part(title: string, rows: HTMLElement[], whenEmpty: string): HTMLElement {
  const shown = rows.length > 0 ? rows : [element('p', 'lore', whenEmpty)];
  return panel(title, '', element('h3', '', title), ...shown);
}

function columns(game: Game, tooltip: Tooltip): HTMLElement[] {
  const { stats, flags } = game.store.sheet.get();
  const inventory = game.store.inventory.get().items;
  const context = { store: game.store, tooltip };
  const rows = (items: Stack[]) =>
    items.map((entry) => itemRow(entry, context, actionFor(entry, game)));
  const progress = progressRows(game.store);
  const rawFlags = game.store.isBuilder
    ? flags.map(({ name, value }) => row(name, `${value}`))
    : [];
  return [
    element(
      'div',
      '',
      part('Equipment', rows(wornStacks(inventory)), 'Nothing is equipped.'),
      part('Inventory', rows(spareStacks(inventory)), 'Nothing is carried.'),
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
      ...(rawFlags.length > 0 ? [part('Flags', rawFlags, '')] : []),
    ),
  ];
}

export function character(game: Game, tooltip: Tooltip): HTMLElement {
  const { store, actions } = game;
  const sheet = element('div', 'columns');
  const postures = POSTURES.map(({ posture, name }) => {
    const node = button('', () => actions.togglePosture(posture), name);
    store.self.subscribe((self) => {
      const { canFly } = store.definitions.get().creature(self ?? {});
      node.hidden = posture === Posture.FLYING && !canFly;
      node.setAttribute('aria-pressed', String(self?.posture === posture));
    });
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
  watch([store.openWindow, store.sheet, store.inventory, store.progress, store.definitions], () => {
    node.hidden = store.openWindow.get() !== 'character';
    replaceKeepingFocus(sheet, node.hidden ? [] : columns(game, tooltip));
  });
  return node;
}
