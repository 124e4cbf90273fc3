/* The form that creates a character or a guest: a class and a name. */
import type { CreatureInfo } from '#proto/catalog_pb';
import { abilityEmblem, emblemOf } from '../emblems';
import type { Game } from '../game';
import type { Definitions } from '../state/catalog';
import { element, emblemElement } from './dom';
import { field, form } from './forms';
import { capitalized } from './wording';

const SHOWN_ABILITIES = 7;

function classCard(info: CreatureInfo, definitions: Definitions, isFirst: boolean): HTMLElement {
  const radio = Object.assign(element('input'), {
    type: 'radio',
    name: 'class',
    value: info.id,
    checked: isFirst,
  });
  const abilities = info.abilities.slice(0, SHOWN_ABILITIES).map((number) => {
    const ability = definitions.ability(number);
    return Object.assign(emblemElement(abilityEmblem(ability)), { title: ability.name });
  });
  const text = [element('h3', '', capitalized(info.name)), element('p', '', info.description)];
  const about = element('div', 'about', ...text, element('div', 'abilities', ...abilities));
  return element('label', 'class', radio, emblemElement(emblemOf(info, 'swordman')), about);
}

export function newCharacter({ store, session }: Game, isGuest: boolean): HTMLElement {
  const definitions = store.definitions.get();
  const cards = definitions.catalog.classes.map((info, i) => classCard(info, definitions, i === 0));
  const classes = element('div', 'classes', ...cards);
  const name = field(isGuest ? 'Name (optional)' : 'Character name', 'text', 'off');
  const chosenClass = () => classes.querySelector<HTMLInputElement>(':checked')?.value ?? '';
  const create = () => session.create(name.value.trim(), chosenClass());
  name.required = !isGuest;
  return form(isGuest ? 'Play as guest' : 'Create character', create, classes, name);
}
