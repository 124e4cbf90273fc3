/* What the tooltip of an ability or an aura says, worked out from its definition. */
import { type AbilityInfo, type Area, Shape, Targeting } from '#proto/catalog_pb';
import { idText, numberText } from '../panels/wording';
import type { Definitions } from '../state/catalog';
import { auraLines, effectText, percent, pulseCount, seconds } from './effects';
import { conditionText, isExactly, quantityOf, quantityText } from './quantity';

export interface Comparison {
  title: string;
  changes?: { text: string; isGain: boolean }[];
}

export interface Card {
  name: string;
  /* Costs, range and times, each in a few words. */
  facts: string[];
  /* Sentences, without their full stops. */
  lines: string[];
  comparisons?: Comparison[];
  description: string;
}

export function present(texts: (string | false | undefined)[]): string[] {
  return texts.filter((text): text is string => Boolean(text));
}

/* For a cone or a line that is aimed at the ground, the point gives only a direction. */
function isAimedByDirection({ target, area }: AbilityInfo): boolean {
  return target === Targeting.GROUND && (area?.shape === Shape.CONE || area?.shape === Shape.LINE);
}

/*
 * How far from the caster it takes effect. A leap such as Blink can be aimed further than it goes,
 * and then the leap's distance is what the player needs to know.
 */
export function effectiveRange(ability: AbilityInfo): number {
  const { range, area, effects } = ability;
  if (area && isAimedByDirection(ability)) {
    return area.length || area.radius;
  }
  const aimed = effects.filter(({ onSelf }) => !onSelf);
  const leaps = aimed.filter(
    ({ type, distance }) => /^(dash|teleport)$/.test(type) && distance > 0,
  );
  const isOnlyLeap = leaps.length > 0 && leaps.length === aimed.length;
  const reach = leaps.reduce((sum, { distance }) => sum + distance, 0);
  return isOnlyLeap ? Math.min(range, reach) : range;
}

function areaText({ shape, radius, angle, length, width, affects }: Area): string {
  const size = {
    [Shape.CIRCLE]: `radius ${numberText(radius)}`,
    [Shape.CONE]: `${numberText(angle)}° cone of ${numberText(radius)}`,
    [Shape.LINE]: `line of ${numberText(length)} by ${numberText(width)}`,
    [Shape.CHAIN]: `leaps up to ${numberText(radius)}`,
  }[shape];
  return affects ? `${size} (${affects === 'all' ? 'friend and foe' : affects})` : size;
}

function abilityFacts(ability: AbilityInfo, definitions: Definitions): string[] {
  const { mpCost, epCost, area, castTime, channelTime, cooldown, costs, charges } = ability;
  const time = (key: string, plain: number, label: string) => {
    const quantity = quantityOf(ability, key, plain, definitions);
    return !isExactly(quantity, 0) && `${quantityText(quantity, 's')} ${label}`;
  };
  const range = ability.range > 0 ? `range ${numberText(effectiveRange(ability))}` : 'melee';
  return present([
    mpCost > 0 && `${numberText(mpCost)} MP`,
    epCost > 0 && `${numberText(epCost)} EP`,
    ...costs.map((cost) =>
      quantityText(
        quantityOf(cost, 'amount', cost.amount, definitions),
        ` ${definitions.poolName(cost.pool)}`,
      ),
    ),
    ability.target !== Targeting.SELF && !isAimedByDirection(ability) && range,
    area && areaText(area),
    area && area.maxTargets > 0 && `at most ${area.maxTargets} targets`,
    time('cast_time', castTime, 'cast'),
    channelTime > 0 && `${seconds(channelTime)} channel`,
    time('cooldown', cooldown, 'cooldown'),
    charges > 0 && `${charges} charges`,
    ...ability.tags.map(idText),
  ]);
}

function effectLines(ability: AbilityInfo, definitions: Definitions): string[] {
  const { effects, channelTime, channelPeriod } = ability;
  const lines = effects.map((effect) => effectText(effect, { definitions, within: [] }));
  const pulses = channelTime > 0 ? pulseCount(channelTime, channelPeriod) : 1;
  return pulses > 1 && lines.length > 0
    ? [`${pulses} times, every ${seconds(channelPeriod)}: ${lines.join('. ')}`]
    : lines;
}

function areaLines({ area }: AbilityInfo): string[] {
  const place = area?.follows ? 'Follows you' : 'Stays on the ground';
  return present([
    area &&
      area.duration > 0 &&
      `${place} for ${seconds(area.duration)}, and acts every ${seconds(area.period)}`,
    area?.shape === Shape.CHAIN &&
      area.falloff !== 1 &&
      `Each leap has ${percent(area.falloff)} of the strength of the last`,
  ]);
}

function castingLines(ability: AbilityInfo, { catalog }: Definitions): string[] {
  const { castTime, channelTime, chargeTime, chargeMinimum, whileMoving, condition } = ability;
  const hasTimedFormula = ability.formulas.some(({ key }) => key === 'cast_time');
  const sharers = catalog.abilities.filter(
    (other) =>
      other !== ability && other.cooldownGroup && other.cooldownGroup === ability.cooldownGroup,
  );
  return present([
    ability.target === Targeting.DEAD_ALLY && 'For a fallen ally',
    sharers.length > 0 && `Shares its cooldown with ${sharers.map(({ name }) => name).join(', ')}`,
    chargeTime > 0 &&
      `Charges from ${percent(chargeMinimum)} to full strength in ${seconds(chargeTime)}`,
    (hasTimedFormula || castTime + channelTime + chargeTime > 0) &&
      (whileMoving ? 'Usable while moving' : 'You must stand still: moving cancels it'),
    condition && `Only if ${conditionText(condition)}`,
  ]);
}

/* For telegraphed attacks, and the defences that counter them. */
function counterLines(ability: AbilityInfo, definitions: Definitions): string[] {
  const { abilities, undefendedMultiplier } = definitions.catalog;
  const { active, recovery, counteredBy } = ability;
  const attacks = abilities
    .filter((attack) => attack.counteredBy.some((n) => definitions.ability(n) === ability))
    .map(({ name }) => name);
  const defences = counteredBy.map((number) => definitions.ability(number).name);
  return present([
    active > 0 && `For ${seconds(active)}, counters ${attacks.join(', ') || 'nothing'}`,
    active > 0 &&
      recovery > 0 &&
      `If it counters nothing, you cannot defend for another ${seconds(recovery)}`,
    defences.length > 0 && `Countered by ${defences.join(', ')}`,
    defences.length > 0 &&
      undefendedMultiplier !== 1 &&
      undefendedMultiplier > 0 &&
      `A target with no defence up takes ${percent(undefendedMultiplier)} damage`,
  ]);
}

export function abilityCard(ability: AbilityInfo, definitions: Definitions): Card {
  return {
    name: ability.name,
    facts: abilityFacts(ability, definitions),
    lines: [
      ...effectLines(ability, definitions),
      ...areaLines(ability),
      ...counterLines(ability, definitions),
      ...castingLines(ability, definitions),
    ],
    description: ability.description,
  };
}

export function auraCard(number: number, definitions: Definitions): Card {
  const { name, debuff, maxStacks, tags, description } = definitions.aura(number);
  const facts = present([
    debuff ? 'debuff' : 'buff',
    maxStacks > 1 && `stacks up to ${maxStacks}`,
    ...tags.map(idText),
  ]);
  return { name, facts, lines: auraLines(number, { definitions, within: [] }), description };
}
