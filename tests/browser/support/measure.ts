/* Measures what an ability does, by casting it in a scenario and reading the trace. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { type AbilityInfo, Shape, Targeting } from '#proto/catalog_pb';
import { PROGRAM } from '../../server/support/server';

/* The caster's only attribute. */
export const POWER = 1000;
const TICK_RATE = 10;
const START = 0.2; /* seconds; room is made in the pools before then */

/* Quantities by name, such as "damage" or "cooldown". One that is left out is 0. */
export type Quantities = Record<string, number>;

interface Actor {
  x: number;
  y: number;
  mp: number;
  ep: number;
  speed: number;
  stunned: boolean;
  rooted: boolean;
}

interface TracedEvent {
  type: string;
  time: number;
  source: string | null;
  target: string | null;
  ability?: string;
  aura?: string;
  amount?: number;
  absorbed?: number;
  duration?: number;
  pool?: string;
  reason?: string;
  state?: string;
  periodic?: boolean;
}

interface Tick {
  time: number;
  actors: Partial<Record<string, Actor>>;
  events: Omit<TracedEvent, 'time'>[];
}

/* The claims that decide where creatures stand, so that both sides of each limit are tried. */
export interface Limits {
  range: number;
  area: number;
  seconds: number;
}

type Table = Record<string, unknown>;

function toml(value: unknown): string {
  const isTable = typeof value === 'object' && value !== null && !Array.isArray(value);
  const keys = isTable ? Object.entries(value).map(([key, each]) => `${key} = ${toml(each)}`) : [];
  return isTable ? `{ ${keys.join(', ')} }` : JSON.stringify(value);
}

/* Each trial has its own caster and target, in a row of the zone out of reach of the others. */
class Trials {
  private readonly actors: Table[] = [];
  private readonly steps: Table[] = [];
  private y = 0.5;

  constructor(private readonly ability: AbilityInfo) {}

  add(name: string, distance: number, targetKeys: Table = { player: true }): void {
    const { id, target } = this.ability;
    this.y += 40;
    this.addActor(name, 0, { player: true, abilities: [id], attributes: { power: POWER } });
    this.addActor(`${name}_target`, distance, targetKeys);
    const aim = {
      [Targeting.SELF]: {},
      [Targeting.GROUND]: { to: [20.5 + distance, this.y] },
    }[target as Targeting.SELF | Targeting.GROUND] as Table | undefined;
    this.step(START, name, 'cast', { ability: id, ...(aim ?? { target: `${name}_target` }) });
  }

  addActor(id: string, x: number, keys: Table): void {
    const pools = { hp: 1e5, mp: 1e3, ep: 1e3, hp_regen: 0, mp_regen: 0, ep_regen: 0 };
    this.actors.push({ id, at: [20.5 + x, this.y], crit_chance: 0, ...pools, ...keys });
    this.steps.push({ do: 'damage', target: id, amount: 5e4, damage_type: 'true' });
    this.step(0, id, 'add_stat', { stat: 'mp_max', amount: 1e3 });
    this.step(0, id, 'add_stat', { stat: 'ep_max', amount: 1e3 });
  }

  step(time: number, actor: string, verb: string, keys: Table = {}): void {
    this.steps.push({ time, actor, do: verb, ...keys });
  }

  befriend(...ids: string[]): void {
    ids.forEach((id) => this.step(0, id, 'set_party', { party: Math.floor(this.y) }));
  }

  hit(time: number, target: string): void {
    this.steps.push({ time, do: 'damage', target, amount: 1e4, damage_type: 'true' });
  }

  run(world: string, duration: number): Tick[] {
    const file = path.join(world, '..', 'measure.toml');
    const tables = {
      scenario: { world, zone: 'range', duration },
      zone: { range: { size: [80, this.y + 39.5], pvp: true } },
      ability: {
        [JSON.stringify(this.ability.id)]: { condition: 'True' },
        long_cast: { target: 'self', cast_time: 600 },
      },
    };
    const list = (key: string, all: Table[]) => `${key} = [${all.map(toml).join(',\n')}]`;
    const lines = Object.entries(tables).map(([key, table]) => `${key} = ${toml(table)}`);
    writeFileSync(
      file,
      [...lines, list('actor', this.actors), list('step', this.steps)].join('\n'),
    );
    const { status, stdout, stderr } = spawnSync(
      PROGRAM,
      ['run', file, '--trace', '--tick-rate', `${TICK_RATE}`],
      {
        encoding: 'utf8',
        maxBuffer: 1 << 28,
      },
    );
    assert.equal(status, 0, stderr);
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as Tick);
  }
}

/* Just out of range, or far away if the ability is said to have no range. */
function beyond(range: number): number {
  return range ? range + 1.5 : 30;
}

function setUp(ability: AbilityInfo, limits: Limits): Trials {
  const { target, castTime, chargeTime, area } = ability;
  const trials = new Trials(ability);
  const distance = target === Targeting.SELF ? 1 : Math.min(limits.range || 3, 3);
  const distances = { near: limits.range || distance, far: beyond(limits.range) };
  const add = (name: string, keys?: Table) => {
    trials.add(name, (distances as Quantities)[name] ?? distance, keys);
    if (target === Targeting.ALLY) {
      trials.befriend(name, `${name}_target`);
    }
    if (chargeTime > 0) {
      trials.step(START + (name === 'tap' ? 0 : chargeTime), name, 'release');
    }
  };
  ['main', 'near', 'far', 'tap', 'moving', 'shield'].forEach((name) => add(name));
  trials.step(START + 0.1, 'moving', 'move', { direction: [-1, 0] });
  trials.hit(START + castTime + 1, 'shield');
  trials.hit(START + castTime + 1, 'shield_target');
  add('npc', { speed: 0, faction: target === Targeting.ALLY ? 'players' : 'monsters' });
  add('busy', { player: true, abilities: ['long_cast'] });
  trials.step(0, 'busy_target', 'cast', { ability: 'long_cast' });
  if (ability.active > 0) {
    add('again');
    for (let tick = 1; tick < TICK_RATE * limits.seconds; tick++) {
      trials.step(START + tick / TICK_RATE, 'again', 'cast', { ability: ability.id });
    }
  }
  if (area) {
    add('area');
    const isAroundTarget = area.shape === Shape.CIRCLE && target !== Targeting.SELF;
    const edge = limits.area + (isAroundTarget ? distance : 0);
    for (const [side, keys] of Object.entries({ friend: { player: true }, foe: { speed: 0 } })) {
      trials.addActor(`inside_${side}`, edge - 0.2, keys);
      trials.addActor(`outside_${side}`, edge + 0.2, keys);
    }
    trials.befriend('area', 'inside_friend', 'outside_friend');
  }
  return trials;
}

class Trace {
  private readonly events: TracedEvent[];

  constructor(private readonly ticks: Tick[]) {
    this.events = ticks.flatMap(({ time, events }) => events.map((event) => ({ ...event, time })));
  }

  find(type: string, fits: (event: TracedEvent) => boolean): TracedEvent[] {
    return this.events.filter((event) => event.type === type && fits(event));
  }

  by(source: string, type: string): TracedEvent[] {
    return this.find(type, (event) => event.source === source);
  }

  touches(source: string, name: RegExp): boolean {
    return this.events.some((event) => event.source === source && name.test(event.target ?? ''));
  }

  /* An actor in each tick from just before the cast. */
  states(id: string): Actor[] {
    return this.ticks.slice(START * TICK_RATE).flatMap(({ actors }) => actors[id] ?? []);
  }

  change(id: string, key: 'x' | 'mp' | 'ep'): number {
    const states = this.states(id);
    return (states.at(-1)?.[key] ?? NaN) - (states[0]?.[key] ?? NaN);
  }

  /* A leap has to arrive, and anything else only has to be cast. */
  reaches(trial: string, distance: number): boolean {
    const moved = this.change(trial, 'x');
    return this.by(trial, 'cast').length > 0 && (moved === 0 || distance - moved < 1.2);
  }
}

function sum(events: TracedEvent[], key: 'amount' | 'absorbed' | 'duration' = 'amount'): number {
  return events.reduce((total, event) => total + (event[key] ?? 0), 0);
}

function amounts(trace: Trace): Quantities {
  const restored = (pool: string) =>
    sum(trace.by('main', 'restore').filter((e) => e.pool === pool));
  const total = (trial: string) => sum([...trace.by(trial, 'damage'), ...trace.by(trial, 'heal')]);
  const shielded = trace.find('damage', ({ target }) => (target ?? '').startsWith('shield'));
  return {
    'MP cost': restored('mp') - trace.change('main', 'mp'),
    'EP cost': restored('ep') - trace.change('main', 'ep'),
    'MP restored': restored('mp'),
    'EP restored': restored('ep'),
    damage: sum(trace.by('main', 'damage')),
    healing: sum(trace.by('main', 'heal')),
    absorbed: sum(shielded, 'absorbed'),
    'share lost uncharged': total('main') && 1 - total('tap') / total('main'),
  };
}

function times(trace: Trace): Quantities {
  const casts = trace.by('main', 'cast');
  const [first, second] = trace.by('again', 'cast');
  const cooldowns = trace.find(
    'cooldown',
    (e) => [e.source, e.target].includes('main') && !!e.ability,
  );
  return {
    pulses: casts.length,
    'seconds to finish': (casts.at(-1)?.time ?? NaN) - START - 1 / TICK_RATE,
    cooldown: sum(cooldowns, 'duration'),
    'aura seconds': sum(trace.by('main', 'aura'), 'duration'),
    'seconds between defences': (second?.time ?? 0) - (first?.time ?? 0),
    'cancelled by moving': trace.find(
      'interrupt',
      ({ target, time }) => target === 'moving' && time < START + 0.5,
    ).length,
  };
}

function control(trace: Trace): Quantities {
  const states = [...trace.states('main'), ...trace.states('main_target')];
  const usual = states[0]?.speed ?? NaN;
  const speeds = states.map(({ speed }) => speed / usual).filter((speed) => speed > 0);
  /* Any blow may anger or alert an NPC. */
  const isImposed = ({ target, state = '' }: TracedEvent) =>
    target === 'npc_target' && !['calm', 'alert', 'angry'].includes(state);
  return {
    faster: Math.max(...speeds) - 1,
    slower: 1 - Math.min(...speeds),
    stuns: Number(states.some(({ stunned }) => stunned)),
    roots: Number(states.some(({ rooted }) => rooted)),
    leaps: Number(trace.change('main', 'x') > 0),
    knockback: trace.change('main_target', 'x'),
    interrupts: trace.find('interrupt', ({ target }) => target === 'busy_target').length,
    taunts: trace.by('npc', 'taunt').length,
    emotions: trace.find('emotion', isImposed).length,
    summons: trace.by('main', 'spawn').length,
  };
}

/* `world` is a world's folder. A limit that does not hold as claimed is measured as NaN. */
export function measure(world: string, ability: AbilityInfo, limits: Limits): Quantities {
  const { range, area, seconds } = limits;
  const trace = new Trace(setUp(ability, limits).run(world, START + seconds));
  const isRange = trace.reaches('near', range) && trace.reaches('far', beyond(range)) === !range;
  const isArea = trace.touches('area', /^inside/) && !trace.touches('area', /^outside/);
  return {
    ...amounts(trace),
    ...times(trace),
    ...control(trace),
    range: isRange ? range : NaN,
    area: !ability.area ? 0 : isArea ? area : NaN,
  };
}
