/* The one tooltip, and what it says of abilities, auras and items. */
import type { AbilityInfo, EffectInfo } from '#proto/catalog_pb';
import { clamp } from '../geometry';
import type { Definitions } from '../state/catalog';
import { type Child, element, placeAt } from './dom';
import { abilityFacts, capitalized, effectText, idText } from './wording';

const MARGIN = 8; /* pixels */
const LONG_PRESS = 450; /* milliseconds, for a finger */

export class Tooltip {
  readonly element = element('div', 'tooltip glass');
  private owner: HTMLElement | undefined;
  private timer = 0;

  constructor() {
    this.element.setAttribute('role', 'tooltip');
    this.hide();
  }

  attach(owner: HTMLElement, content: () => Child[]): void {
    owner.addEventListener('pointerenter', ({ pointerType }) => {
      const delay = pointerType === 'mouse' ? 0 : LONG_PRESS;
      this.timer = window.setTimeout(() => this.show(owner, content()), delay);
    });
    owner.addEventListener('pointerleave', () => this.hide());
  }

  /* A removed element gets no pointerleave event, so this checks once a frame. */
  update(): void {
    if (this.owner?.offsetParent === null) {
      this.hide();
    }
  }

  private hide(): void {
    clearTimeout(this.timer);
    this.owner = undefined;
    this.element.hidden = true;
  }

  private show(owner: HTMLElement, content: Child[]): void {
    this.owner = owner;
    this.element.replaceChildren(...content);
    this.element.hidden = false;
    const { left, width, top, bottom } = owner.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = this.element;
    placeAt(this.element, {
      x: Math.round(
        clamp(left + (width - offsetWidth) / 2, MARGIN, innerWidth - offsetWidth - MARGIN),
      ),
      y: Math.round(
        top > offsetHeight + 2 * MARGIN ? top - offsetHeight - MARGIN : bottom + MARGIN,
      ),
    });
  }
}

function card(
  { name, description }: { name: string; description: string },
  facts: string[],
  effects: EffectInfo[],
  definitions: Definitions,
): Child[] {
  return [
    element('h3', '', capitalized(name)),
    element('p', 'facts', facts.join(' · ')),
    ...effects.map((effect) => element('p', '', `${effectText(effect, definitions)}.`)),
    element('p', 'lore', description),
  ];
}

export function abilityCard(ability: AbilityInfo, definitions: Definitions): Child[] {
  const counters = ability.counteredBy.map((number) => definitions.ability(number).name);
  const warning =
    counters.length > 0 ? [element('p', 'facts', `Countered by ${counters.join(', ')}`)] : [];
  return [...card(ability, abilityFacts(ability), ability.effects, definitions), ...warning];
}

export function auraCard(number: number, definitions: Definitions): Child[] {
  const aura = definitions.aura(number);
  const stacking = aura.maxStacks > 1 ? [`stacks up to ${aura.maxStacks}`] : [];
  return card(aura, [aura.debuff ? 'debuff' : 'buff', ...stacking], aura.effects, definitions);
}

export function itemCard(number: number, definitions: Definitions): Child[] {
  const item = definitions.item(number);
  const ability = definitions.ability(item.ability);
  const facts = [
    ...(item.slot ? [idText(item.slot)] : []),
    ...(item.ability ? abilityFacts(ability) : []),
  ];
  return card(
    item,
    facts,
    [...ability.effects, ...definitions.aura(item.aura).effects],
    definitions,
  );
}
