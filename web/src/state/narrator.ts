/* The server's narrator, compiled to WebAssembly. wasm/narrator.c is the other half. */
import { EntityFlag, type Event, EventType } from '#proto/snapshot_pb';
import { amountText } from '../panels/wording';
import type { Definitions } from './catalog';
import type { Creature, EntityId } from './creatures';

interface Module {
  memory: WebAssembly.Memory;
  _initialize(): void;
  /* Takes the viewer and the event's numbers, and returns the address of a sentence, or 0. */
  tell(...numbers: (number | bigint)[]): number;
}

/* Where an event's names come from. A Store is one. */
export interface Names {
  ownId: EntityId;
  definitions: { get(): Definitions };
  creatures: { get(id: EntityId): Pick<Creature, 'name' | 'flags'> | undefined };
}

/* By the values of fray_kind. The narrator asks for outcomes under that of the world's settings. */
const KINDS: Partial<Record<number, 'ability' | 'aura' | 'item' | 'outcome' | 'resource'>> = {
  0: 'ability',
  1: 'aura',
  5: 'item',
  8: 'outcome',
  9: 'resource',
};

/* Equipment's auras are applied again in every zone, and a heal at full health does nothing. */
function isNoise(event: Event, definitions: Definitions): boolean {
  const { duration, debuff } = definitions.aura(event.aura);
  const isPermanentBuff = event.type === EventType.AURA && duration === 0 && !debuff;
  return isPermanentBuff || (event.type === EventType.HEAL && event.amount === 0);
}

export class Narrator {
  private readonly module: Module;
  private text = ''; /* of the event being told */

  static async load(names: Names): Promise<Narrator> {
    const bytes = await (await fetch('narrator.wasm')).arrayBuffer();
    return new Narrator(await WebAssembly.compile(bytes), names);
  }

  constructor(
    compiled: WebAssembly.Module,
    private readonly names: Names,
  ) {
    const page = {
      creatureName: (id: EntityId, address: number, size: number) => {
        const creature = names.creatures.get(BigInt.asUintN(64, id));
        this.write(creature?.name ?? '', address, size);
        return ((creature?.flags ?? 0) & EntityFlag.PLAYER) !== 0;
      },
      defName: (kind: number, def: number, address: number, size: number) => {
        const list = KINDS[kind];
        this.write(list ? names.definitions.get()[list](def).name : '', address, size);
      },
      eventText: (address: number, size: number) => this.write(this.text, address, size),
    };
    /* snprintf links in calls for files, which are never made. */
    const noSystem = new Proxy({}, { get: () => () => 52 /* ENOSYS */ });
    const instance = new WebAssembly.Instance(compiled, { page, wasi_snapshot_preview1: noSystem });
    this.module = instance.exports as unknown as Module;
    this.module._initialize();
  }

  /* A sentence for the combat log; undefined for an event that needs none. */
  tell(event: Event): string | undefined {
    if (isNoise(event, this.names.definitions.get())) {
      return undefined;
    }
    this.text = event.text;
    const { type, source, target, flags, ability, aura, item, value, duration, x, y } = event;
    const amounts = [event.amount, event.absorbed].map((amount) => Number(amountText(amount)));
    const address = this.module.tell(
      ...[this.names.ownId, type, source, target, flags, ability, aura, item, value],
      ...[...amounts, duration, x, y, event.outcome],
    );
    const bytes = new Uint8Array(this.module.memory.buffer, address);
    return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : undefined;
  }

  private write(text: string, address: number, size: number): void {
    const room = new Uint8Array(this.module.memory.buffer, address, size);
    room[new TextEncoder().encodeInto(text, room.subarray(0, -1)).written] = 0;
  }
}
