/* The label over a creature: its name, health, cast, emotion and combat state, and what it says. */
import { CombatState } from '#proto/snapshot_pb';
import type { View } from '../game';
import type { Point } from '../geometry';
import { Bar } from '../panels/bar';
import { castOf } from '../panels/cast-bar';
import { element, placeAt, setText } from '../panels/dom';
import { type Creature, isDead, isFighting } from '../state/creatures';
import {
  combatIndicator,
  EMOTIONS,
  questMarkOf,
  RELATION_COLORS,
  relationOf,
  topOf,
} from './appearance';

const QUEST_MARKS = { offer: '!', reward: '?' };

export class Nameplate {
  private readonly speech = element('div', 'speech');
  private readonly mark = element('div', 'quest-mark');
  private readonly emotion = element('span', 'emotion');
  private readonly name = element('span', 'name');
  private readonly combat = element('div', 'combat');
  private readonly health = new Bar('health');
  private readonly cast = new Bar('cast');
  readonly element = element(
    'div',
    'plate',
    this.speech,
    this.mark,
    this.combat,
    this.cast.element,
    element('div', 'title', this.name, this.emotion),
    this.health.element,
  );
  private speechEndsAt = 0;

  constructor(private readonly game: View) {}

  say(text: string): void {
    setText(this.speech, text);
    this.speechEndsAt = performance.now() + 2500 + 50 * text.length;
  }

  /* In a crowd, names would hide the creatures. */
  update(creature: Creature, at: Point, isCrowded: boolean): void {
    const { store, camera } = this.game;
    const relation = relationOf(creature, store);
    const isTarget = store.target.get()?.id === creature.id;
    const isAlive = !isDead(creature);
    placeAt(this.element, camera.toScreen(at, topOf(creature, store)));
    this.element.style.setProperty('--color', RELATION_COLORS[relation]);
    this.element.classList.toggle('chosen', isTarget);
    this.speech.hidden = performance.now() > this.speechEndsAt;
    this.name.hidden = isCrowded || (!isAlive && !isTarget);
    setText(this.name, creature.name);
    const mark = questMarkOf(creature, store);
    setText(this.mark, mark ? QUEST_MARKS[mark] : '');
    setText(this.emotion, isAlive ? EMOTIONS[creature.emotion].icon : '');
    const isChanging = [CombatState.COMBAT_ENGAGING, CombatState.COMBAT_DISENGAGING].includes(
      creature.combat,
    );
    setText(this.combat, isChanging ? combatIndicator(creature, store) : '');
    this.health.element.hidden =
      !isAlive || (creature.hp >= creature.hpMax && !isFighting(creature));
    this.health.show(creature.hp / creature.hpMax);
    const cast = relation === 'self' ? undefined : castOf(creature, store);
    this.cast.element.hidden = !cast;
    this.cast.show(cast?.progress ?? 0, cast?.name);
  }
}
