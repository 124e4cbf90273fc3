/* Keeps a token and a nameplate for each creature that is on the screen. */
import { Container } from 'pixi.js';
import { Channel } from '#proto/session_pb';
import { EventType } from '#proto/snapshot_pb';
import type { View } from '../game';
import { distance, offset, type Point } from '../geometry';
import { element } from '../panels/dom';
import { type Creature, type EntityId, isDead, isFighting } from '../state/creatures';
import { Stream } from '../state/signal';
import { Nameplate } from './nameplate';
import { Token } from './token';

const MAX_PLATES = 60;

export interface Footstep {
  at: Point;
  isSprinting: boolean;
}

export class CreatureLayer {
  readonly container = new Container({ sortableChildren: true });
  readonly nameplates = element('div', 'plates');
  readonly footsteps = new Stream<Footstep>();
  private readonly shown = new Map<EntityId, { token: Token; nameplate: Nameplate }>();

  constructor(private readonly game: View) {
    const { store } = game;
    store.terrain.subscribe(() => this.keepOnly(new Set()));
    store.chat.listen(({ channel, entity, text }) => {
      if (channel === Channel.SAY) {
        this.shown.get(entity)?.nameplate.say(text);
      }
    });
    store.events.listen(({ type, source, text }) => {
      if (type === EventType.SAY) {
        this.shown.get(source)?.nameplate.say(text);
      }
    });
  }

  tokenOf(id: EntityId): Token | undefined {
    return this.shown.get(id)?.token;
  }

  update(seconds: number): void {
    const { store, camera } = this.game;
    const away = (creature: Creature) => distance(store.zone, camera.center, creature);
    const seen = store.creatures
      .all()
      .filter((creature) => camera.sees(creature, 3 + creature.radius));
    this.keepOnly(new Set(seen.map(({ id }) => id)));
    seen.sort((a, b) => away(a) - away(b));
    seen.forEach((creature, rank) => {
      const { token, nameplate } = this.shown.get(creature.id) ?? this.add(creature);
      if (token.update(creature, seconds)) {
        this.footsteps.emit({ at: token.at, isSprinting: token.isSprinting });
      }
      nameplate.element.hidden = rank >= MAX_PLATES;
      if (rank < MAX_PLATES) {
        nameplate.update(creature, token.at, this.isCrowded(creature, seen));
      }
    });
  }

  /* Whether its name would cover the player or, in a fight, any creature next to it. */
  private isCrowded(creature: Creature, seen: Creature[]): boolean {
    const { zone, ownId } = this.game.store;
    const isInTheWay = (other: Creature) => {
      const { x, y } = offset(zone, creature, other);
      const reach = isFighting(creature) ? 1.2 + creature.radius : 0.3;
      return Math.abs(x) < 1.3 && y < 0.3 && y > -reach;
    };
    const matters = (other: Creature) =>
      isFighting(creature) ? !isDead(other) : other.id === ownId;
    return seen.some((other) => other !== creature && matters(other) && isInTheWay(other));
  }

  private add(creature: Creature) {
    const token = new Token(this.game, this.game.predictor.renderPosition(creature));
    const nameplate = new Nameplate(this.game);
    this.container.addChild(token.container);
    this.nameplates.append(nameplate.element);
    this.shown.set(creature.id, { token, nameplate });
    return { token, nameplate };
  }

  private keepOnly(ids: Set<EntityId>): void {
    for (const [id, { token, nameplate }] of this.shown) {
      if (!ids.has(id)) {
        token.container.destroy({ children: true });
        nameplate.element.remove();
        this.shown.delete(id);
      }
    }
  }
}
