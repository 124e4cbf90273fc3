/* The player's predicted cast bar, and the progress of any creature's cast. */
import type { AbilityInfo } from '#proto/catalog_pb';
import type { Game } from '../game';
import { clamp } from '../geometry';
import type { Creature } from '../state/creatures';
import type { Store } from '../state/store';
import { Bar } from './bar';

export interface CastProgress {
  name: string;
  progress: number;
  remaining: number /* seconds */;
}

function progressOf({ name }: AbilityInfo, duration: number, remaining: number): CastProgress {
  return { name, remaining, progress: duration > 0 ? clamp(1 - remaining / duration, 0, 1) : 1 };
}

export function castOf({ cast }: Creature, store: Store): CastProgress | undefined {
  if (!cast) {
    return undefined;
  }
  const duration = Number(cast.endTick - cast.startTick) / store.zone.tickRate;
  return progressOf(
    store.definitions.get().ability(cast.ability),
    duration,
    store.secondsUntil(cast.endTick),
  );
}

export function showCast(bar: Bar, cast: CastProgress | undefined): void {
  bar.element.hidden = !cast;
  if (cast) {
    bar.show(cast.progress, `${cast.name}  ${cast.remaining.toFixed(1)}s`);
  }
}

export function castBar({ store, predictor }: Game): HTMLElement {
  const bar = new Bar('cast own');
  showCast(bar, undefined);
  store.frames.listen(() => {
    const { casting = 0, castDuration = 0, castRemaining = 0 } = predictor.prediction ?? {};
    const ability = store.definitions.get().ability(casting);
    showCast(bar, casting ? progressOf(ability, castDuration, castRemaining) : undefined);
  });
  return bar.element;
}
