/* The numbers and words that float up from a creature when something happens to it. */
import { type Event, EventFlag, EventType } from '#proto/snapshot_pb';
import type { View } from '../game';
import type { Point } from '../geometry';
import { element, placeAt } from '../panels/dom';
import { amountText } from '../panels/wording';
import type { EntityId } from '../state/creatures';
import type { Store } from '../state/store';

const LIFE = 1.3; /* seconds, as in the style sheet */
const MAX_NUMBERS = 40;

type Label = [text: string, style: string];

const MISSES = ['miss', 'immune', 'evading', 'unreachable'];

function damageLabel(event: Event, { ownId, definitions }: Store): Label {
  const whose = event.target === ownId ? 'hurt' : event.source === ownId ? 'dealt' : 'minor';
  const isHeavy = (event.flags & (EventFlag.CRITICAL | EventFlag.UNDEFENDED)) !== 0;
  if (event.amount === 0 && event.absorbed > 0) {
    return ['absorbed', 'word'];
  }
  const outcome = definitions.get().outcome(event.outcome).name;
  const text = `${amountText(event.amount)}${isHeavy ? '!' : ''}${outcome && ` (${outcome})`}`;
  return [text, isHeavy ? `${whose} critical` : whose];
}

function missLabel({ outcome, value }: Event, { definitions }: Store): Label {
  return [definitions.get().outcome(outcome).name || (MISSES[Number(value)] ?? 'miss'), 'word'];
}

function restoreLabel({ amount, value }: Event, { definitions }: Store): Label | undefined {
  const pool = definitions.get().poolName(Number(value));
  return amount ? [`${amount > 0 ? '+' : ''}${amountText(amount)} ${pool}`, 'restored'] : undefined;
}

const LABELS: Partial<Record<EventType, (event: Event, store: Store) => Label | undefined>> = {
  [EventType.DAMAGE]: damageLabel,
  [EventType.HEAL]: ({ amount }) => (amount > 0 ? [`+${amountText(amount)}`, 'healed'] : undefined),
  [EventType.RESTORE]: restoreLabel,
  [EventType.MISS]: missLabel,
  [EventType.COUNTER]: () => ['countered!', 'restored'],
  [EventType.EVADE]: () => ['evading', 'word'],
  [EventType.ITEM]: ({ value, item }, { definitions }) =>
    value > 0 ? [`+${value} ${definitions.get().item(item).name}`, 'gained'] : undefined,
};

/* If the world has flags of these names, each increase is shown. */
const PROGRESS: Record<string, (now: number, before: number) => Label> = {
  experience: (now, before) => [`+${now - before} experience`, 'experience'],
  level: (now) => [`Level ${now}!`, 'dealt critical'],
};

export class FloatingText {
  readonly element = element('div', 'numbers');
  private readonly live = new Map<HTMLElement, { at: Point; age: number }>();
  private count = 0;

  constructor(private readonly game: View) {
    const { store } = game;
    store.events.listen((event) => this.add(event.target, LABELS[event.type]?.(event, store)));
    for (const [flag, describe] of Object.entries(PROGRESS)) {
      let last: number | undefined;
      store.joined.subscribe(() => (last = undefined));
      store.sheet.subscribe(() => {
        const now = store.flag(flag) ?? 0;
        this.add(store.ownId, last !== undefined && now > last ? describe(now, last) : undefined);
        last = now;
      });
    }
  }

  update(seconds: number): void {
    for (const [label, number] of this.live) {
      placeAt(label, this.game.camera.toScreen(number.at));
      number.age += seconds;
      if (number.age > LIFE) {
        label.remove();
        this.live.delete(label);
      }
    }
  }

  private add(id: EntityId, [text, style]: Label = ['', '']): void {
    const { store, predictor, camera } = this.game;
    const creature = store.creatures.get(id);
    if (creature && text && this.live.size < MAX_NUMBERS && !document.hidden) {
      const { x, y } = predictor.renderPosition(creature);
      const label = element('div', 'number', element('span', style, text));
      /* Simultaneous labels rotate through three positions, so that they do not overlap. */
      const turn = (this.count++ % 3) - 1;
      const spread = Math.max(0.5, 0.7 * creature.radius);
      const isLong = text.length > 6;
      const shift = isLong
        ? { x: 0, y: turn / 2 - 1.1 }
        : { x: turn * spread, y: Math.abs(turn) / 4 - 0.55 };
      const { x: east, y: south } = camera.projection.unproject(shift);
      this.live.set(label, { at: { x: x + east, y: y + south }, age: 0 });
      this.element.append(label);
      this.update(0);
    }
  }
}
