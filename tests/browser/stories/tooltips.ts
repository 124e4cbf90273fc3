/* Reads every demo ability's tooltip in the page, and checks its claims against a measured cast. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { serverFor } from '../support/browser';
import { measure, POWER, type Quantities } from '../support/measure';
import { Player } from '../support/player';

const NUMBER = String.raw`([\d.]+)`;
const AMOUNT = String.raw`(\([^)]*\)|[\d.]+)`;

/* What a reader would expect from the tooltip, built up phrase by phrase. */
class Claims {
  readonly quantities: Quantities = { pulses: 1 };
  /* Of the aura whose effects are being listed. */
  auraSeconds = 0;

  add(name: string, value = 1): void {
    this.quantities[name] = (this.quantities[name] ?? 0) + value;
  }

  addEachPulse(name: string, value = 0): void {
    this.add(name, value * (this.quantities.pulses ?? 1));
  }

  addPeriodic(name: string, value = 0, period = 1): void {
    this.add(name, value * Math.floor(this.auraSeconds / period));
  }
}

/* `#` is a number, and `@` an amount that may scale with power. Every phrase must match a row. */
const PHRASES: [string, (claims: Claims, ...numbers: number[]) => void][] = [
  ['# MP', (claims, cost) => claims.add('MP cost', cost)],
  ['# EP', (claims, cost) => claims.add('EP cost', cost)],
  ['range #', (claims, range) => claims.add('range', range)],
  ['melee', (claims) => claims.add('range')],
  ['(?:radius|\\d+° cone of|line of) #.*', (claims, size) => claims.add('area', size)],
  ['#s (?:cast|channel)', (claims, time) => claims.add('seconds to finish', time)],
  ['#s cooldown', (claims, time) => claims.add('cooldown', time)],
  ['# times, every .*', (claims, count = 1) => claims.add('pulses', count - 1)],
  ['Deals @ .*', (claims, amount) => claims.addEachPulse('damage', amount)],
  ['Heals (?:you for )?@', (claims, amount) => claims.addEachPulse('healing', amount)],
  ['Restores @ MP.*', (claims, amount) => claims.addEachPulse('MP restored', amount)],
  ['Restores @ EP.*', (claims, amount) => claims.addEachPulse('EP restored', amount)],
  [
    '(?:Applies|You gain) .* for #s.*',
    (claims, time = 0) => claims.addEachPulse('aura seconds', (claims.auraSeconds = time)),
  ],
  ['Takes @ .* every #s', (claims, ...pulse) => claims.addPeriodic('damage', ...pulse)],
  ['Regains @ HP every #s', (claims, ...pulse) => claims.addPeriodic('healing', ...pulse)],
  ['Absorbs @ damage', (claims, amount) => claims.add('absorbed', amount)],
  ['#% faster', (claims, percent = 0) => claims.add('faster', percent / 100)],
  ['#% slower', (claims, percent = 0) => claims.add('slower', percent / 100)],
  ['Cannot move', (claims) => claims.add('roots')],
  ['Stunned', (claims) => claims.add('stuns')],
  ['Interrupts a cast', (claims) => claims.add('interrupts')],
  ['Knocks back # tiles?', (claims, distance) => claims.add('knockback', distance)],
  ['You (?:dash|teleport) .*', (claims) => claims.add('leaps')],
  ['Taunts', (claims) => claims.add('taunts')],
  ['Makes the target .*', (claims) => claims.add('emotions')],
  ['Summons .*', (claims) => claims.add('summons')],
  [
    'You must stand still|moving cancels it',
    (claims) => (claims.quantities['cancelled by moving'] = 1),
  ],
  [
    'Charges from #% to full strength in #s',
    (claims, percent = 0, time) => {
      claims.add('share lost uncharged', 1 - percent / 100);
      claims.add('seconds to finish', time);
    },
  ],
  [
    '(?:For|If it counters nothing, you cannot defend for another) #s.*',
    (claims, time) => claims.add('seconds between defences', time),
  ],
  [
    'A target with no defence up takes #% damage',
    ({ quantities }, percent = 0) =>
      (quantities.damage = ((quantities.damage ?? 0) * percent) / 100),
  ],
  /* These are not measured, except that a cast which moving cancels must say so. */
  ['Usable while moving|Only if .*|Countered by .*|Dispels .*|[+-][\\d.]+%? .*', () => undefined],
];

function valueOf(amount: string): number {
  const terms = [...amount.matchAll(/([\d.]+)(% of power)?/g)];
  return terms.reduce(
    (sum, [, value, scales]) => sum + Number(value) * (scales ? POWER / 100 : 1),
    0,
  );
}

function claimsOf(tooltip: string[]): Quantities {
  const claims = new Claims();
  for (const phrase of tooltip.flatMap((line) => line.split(/ · |: |\. |\.$/)).filter(Boolean)) {
    const matches = PHRASES.flatMap(([pattern, read]) => {
      const source = pattern.replaceAll('#', NUMBER).replaceAll('@', AMOUNT);
      const found = new RegExp(`^(?:${source})$`).exec(phrase);
      return found ? [() => read(claims, ...found.slice(1).map(valueOf))] : [];
    });
    assert.ok(matches[0], `no row of PHRASES reads "${phrase}"`);
    matches[0]();
  }
  const { interrupts, stuns, knockback } = claims.quantities;
  return { ...claims.quantities, interrupts: Number(Boolean(interrupts ?? stuns ?? knockback)) };
}

/* A class that knows every ability that the world's files or the built-in content define. */
function addClassWithEveryAbility(world: string): void {
  const files = [world, 'src/content/builtin'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.toml') && !name.includes('scenarios'))
      .map((name) => readFileSync(path.join(folder, name), 'utf8')),
  );
  const ids = [...files.join('\n').matchAll(/^\[ability\."?([^\]."]+)"?\]/gm)].map(([, id]) => id);
  const text = `[class.polymath]\nabilities = ${JSON.stringify([...new Set(ids)])}\n`;
  writeFileSync(path.join(world, 'polymath.toml'), text);
}

function readTooltips({ page }: Player) {
  return page.evaluate(() => {
    const { store, slots } = window.fray;
    const definitions = store.definitions.get();
    const tooltips = Array.from(document.querySelectorAll('.slot'), (button, i) => {
      button.dispatchEvent(new PointerEvent('pointerenter', { pointerType: 'mouse' }));
      const lines = Array.from(document.querySelectorAll('.tooltip p:not(.lore)'));
      const ability = definitions.ability(slots.get()[i]?.ability ?? 0);
      return { ability, lines: lines.map(({ textContent }) => textContent) };
    });
    return { tooltips, count: definitions.catalog.abilities.length };
  });
}

export async function checkEveryTooltip(test: TestContext, browser: Browser): Promise<void> {
  const server = serverFor(test, 'worlds/demo');
  addClassWithEveryAbility(server.world);
  await server.start();
  const player = await Player.open(test, browser, server.url);
  await player.playAsGuest('Pol', 'Polymath');
  const { tooltips, count } = await readTooltips(player);
  await player.page.close();
  assert.equal(tooltips.length, count);
  const wrong = tooltips.flatMap(({ ability, lines }) => {
    const claimed = claimsOf(lines);
    const { range = 0, area = 0 } = claimed;
    const waits = ['seconds to finish', 'aura seconds', 'seconds between defences'];
    const seconds = waits.reduce((sum, name) => sum + (claimed[name] ?? 0), 1.5);
    return Object.entries(measure(server.world, ability, { range, area, seconds }))
      .filter(([name, value]) => !(Math.abs(value - (claimed[name] ?? 0)) < 0.02))
      .map(([name, value]) => `${ability.id}: ${name} is ${value}, not ${claimed[name] ?? 0}`);
  });
  assert.deepEqual(wrong, []);
}
