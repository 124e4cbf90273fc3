/* The chosen creature: its pools, its cast, and who stands where on its threat list. */
import type { Threat } from '#proto/snapshot_pb';
import type { Dealings } from '../input/dealings';
import { NOBODY } from '../state/creatures';
import { watch } from '../state/signal';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { castOf, showCast } from './cast-bar';
import { button, element, cachedRenderer, setText } from './dom';
import { frame } from './frame';
import { ResourceBars } from './resource-bars';
import type { Tooltip } from './tooltip';
import { amountText } from './wording';

const MAX_THREATS = 4;

/* The top few entries, and always the player's own. */
function threatBars(threats: Threat[], store: Store): HTMLElement[] {
  const ranked = [...threats].sort((a, b) => b.amount - a.amount);
  const highest = ranked[0]?.amount ?? 0;
  return ranked
    .filter(({ entity }, rank) => rank < MAX_THREATS || entity === store.ownId)
    .map(({ entity, name, amount }) => {
      const bar = new Bar(entity === store.ownId ? 'threat own' : 'threat');
      bar.show(highest > 0 ? amount / highest : 1, `Threat of ${name}: ${amountText(amount)}`);
      return bar.element;
    });
}

export function targetFrame(store: Store, tooltip: Tooltip, dealings?: Dealings): HTMLElement {
  const [health, mana, cast] = [new Bar('hp'), new Bar('mp'), new Bar('cast')];
  const resources = new ResourceBars();
  const threats = element('div', 'threats');
  const renderThreats = cachedRenderer(threats);
  const clear = button('close', () => store.target.set(undefined), '×');
  const trade = button('ask', () => dealings?.trade(store.target.get()?.id ?? NOBODY), 'Trade');
  const level = element('span', 'level');
  level.title = 'Level';
  clear.setAttribute('aria-label', 'Clear the target');
  watch([store.target, store.selection], () => {
    const [target, selection] = [store.target.get(), store.selection.get()];
    const isDescribed = selection.entity === target?.id;
    setText(level, isDescribed && selection.level > 0 ? String(selection.level) : '');
    trade.hidden = !dealings?.canTradeWith(target);
    health.showPool('HP', { current: target?.hp ?? 0, max: target?.hpMax ?? 0 });
    mana.showPool('MP', { current: target?.mp ?? 0, max: target?.mpMax ?? 0 });
    /* Every creature has MP, but few spend it. */
    mana.element.hidden = !target || (target.mob > 0 && target.mp === target.mpMax);
    resources.show(target?.resources ?? [], store.definitions.get());
    renderThreats([selection, isDescribed], () =>
      isDescribed ? threatBars(selection.threats, store) : [],
    );
  });
  store.frames.listen(() => {
    const target = store.target.get();
    showCast(cast, target && castOf(target, store));
  });
  return frame('Target', { store, tooltip }, store.target, [
    health.element,
    mana.element,
    resources.element,
    cast.element,
    threats,
    trade,
    level,
    clear,
  ]);
}
