/* The client's state. The network writes it; the scene and the panels subscribe to it. */
import { create } from '@bufbuild/protobuf';
import { type Zone, ZoneSchema } from '#proto/catalog_pb';
import {
  type Account,
  Channel,
  type Chat,
  ChatSchema,
  type Joined,
  PartySchema,
  Role,
  type Welcome,
} from '#proto/session_pb';
import {
  AbilitiesSchema,
  DialogueSchema,
  EntityFlag,
  type Event,
  FilledTextsSchema,
  ItemsSchema,
  LastingAreasSchema,
  OwnStateSchema,
  PetsSchema,
  ProgressSchema,
  QuestMarksSchema,
  QuestsSchema,
  SelectionSchema,
  SheetSchema,
  type TileChange,
  TradeSchema,
  type WorldSnapshot,
} from '#proto/snapshot_pb';
import { modulo } from '../geometry';
import type { Terrain } from '../terrain/terrain';
import { Definitions } from './catalog';
import { type Creature, Creatures, type EntityId, has, NOBODY, type Resource } from './creatures';
import { sameFields, Signal, Stream } from './signal';

export type Stage = 'connecting' | 'lobby' | 'playing' | 'reconnecting' | 'ended';

export type WindowName = 'character' | 'help' | 'leave' | 'quests' | 'shop' | 'bank' | 'trade';

export interface Pool {
  current: number;
  max: number;
}

/* The actions that the on-screen hints teach. */
export type TutorialStep = 'move' | 'sprint' | 'attack' | 'cast' | 'talk' | 'loot' | 'equip';

const NO_ZONE = create(ZoneSchema, { tickRate: 10, hourLength: 60 });

function sameResources(a: readonly Resource[], b: readonly Resource[]): boolean {
  return a.length === b.length && a.every((each, i) => b[i] && sameFields(each, b[i]));
}

export class Store {
  readonly stage = new Signal<Stage>('connecting');
  readonly failure = new Signal('');
  readonly welcome = new Signal<Welcome | undefined>(undefined);
  readonly account = new Signal<Account | undefined>(undefined);
  readonly joined = new Signal<Joined | undefined>(undefined);
  readonly role = new Signal(Role.PLAYER);
  readonly definitions = new Signal(new Definitions());
  readonly terrain = new Signal<Terrain | undefined>(undefined);
  readonly party = new Signal(create(PartySchema));

  readonly creatures = new Creatures();
  readonly self = new Signal<Creature | undefined>(undefined);
  /* In a world where entities mean others than they did. */
  readonly arrivals = new Stream<void>();
  readonly target = new Signal<Creature | undefined>(undefined);
  readonly hp = new Signal<Pool>({ current: 0, max: 0 }, sameFields);
  readonly mp = new Signal<Pool>({ current: 0, max: 0 }, sameFields); /* predicted, as is EP */
  readonly ep = new Signal<Pool>({ current: 0, max: 0 }, sameFields);
  readonly resources = new Signal<readonly Resource[]>([], sameResources);
  readonly own = new Signal(create(OwnStateSchema));
  readonly abilities = new Signal(create(AbilitiesSchema));
  readonly sheet = new Signal(create(SheetSchema));
  readonly pets = new Signal(create(PetsSchema));
  readonly dialogue = new Signal(create(DialogueSchema));
  readonly selection = new Signal(create(SelectionSchema));
  readonly areas = new Signal(create(LastingAreasSchema));
  readonly inventory = new Signal(create(ItemsSchema));
  readonly bank = new Signal(create(ItemsSchema));
  readonly trade = new Signal(create(TradeSchema));
  readonly progress = new Signal(create(ProgressSchema));
  readonly quests = new Signal(create(QuestsSchema));
  readonly questMarks = new Signal(create(QuestMarksSchema));
  readonly texts = new Signal(create(FilledTextsSchema));

  readonly isMuted = new Signal(false);
  readonly isExplaining = new Signal(false); /* the builder's overlay */
  readonly openWindow = new Signal<WindowName | ''>('');
  readonly showsNetwork = new Signal(false);

  readonly snapshots = new Stream<WorldSnapshot>(); /* each, once it has been applied */
  readonly events = new Stream<Event>();
  readonly tileChanges = new Stream<TileChange>();
  readonly chat = new Stream<Chat>();
  readonly notices = new Stream<string>();
  readonly tutorialSteps = new Stream<TutorialStep>();
  readonly frames = new Stream<number>(); /* the seconds since the frame before */

  private lastTick = 0;
  private lastTickAt = 0;
  private isNewInZone = true;

  get zone(): Zone {
    return this.terrain.get()?.zone ?? NO_ZONE;
  }

  get ownId(): EntityId {
    return this.zone.ownEntity;
  }

  get isBuilder(): boolean {
    return this.role.get() >= Role.BUILDER;
  }

  /* An estimate of the server's tick: the last one received, plus the time since. */
  get tick(): number {
    return this.lastTick + ((performance.now() - this.lastTickAt) / 1000) * this.zone.tickRate;
  }

  get hour(): number {
    const { hour, hourLength, tick } = this.zone;
    return modulo(hour + (this.tick - Number(tick)) / this.zone.tickRate / hourLength, 24);
  }

  flag(name: string): number | undefined {
    const value = this.sheet.get().flags.find((flag) => flag.name === name)?.value;
    return value === undefined ? undefined : Number(value);
  }

  /* A text of the catalog, with each `${...}` in it worked out for this character. */
  filled(text: string): string {
    return this.texts.get().texts.find((each) => each.text === text)?.filled ?? text;
  }

  /* Talking to a merchant who has no dialogue opens the shop or the bank. */
  canTalkTo(creature: Creature): boolean {
    const { shop, bank } = this.definitions.get().creature(creature);
    return has(creature, EntityFlag.HAS_DIALOGUE) || shop !== undefined || bank;
  }

  secondsUntil(tick: bigint | number): number {
    return Math.max(0, (Number(tick) - this.tick) / this.zone.tickRate);
  }

  /* A line of the page's own in the chat log. */
  logNotice(text: string): void {
    this.chat.emit(create(ChatSchema, { channel: Channel.SYSTEM, text }));
  }

  /* Forgets what belonged to the character: someone else may play at this tab next. */
  leaveWorld(): void {
    this.joined.set(undefined);
    this.role.set(Role.PLAYER);
    this.party.set(create(PartySchema));
    this.sheet.set(create(SheetSchema));
    this.abilities.set(create(AbilitiesSchema));
    this.dialogue.set(create(DialogueSchema));
    this.applyGameParts({}, true);
    this.openWindow.set('');
  }

  /* The zone is sent again after a reload, a reconnection or its move to another host. */
  private isSameWorld({ id, ownEntity, tick }: Zone): boolean {
    return id === this.zone.id && ownEntity === this.ownId && tick >= this.lastTick;
  }

  enterZone(terrain: Terrain): void {
    if (!this.isSameWorld(terrain.zone)) {
      this.target.set(undefined);
      this.arrivals.emit();
    }
    this.creatures.clear();
    this.isNewInZone = true;
    this.noteTick(terrain.zone.tick);
    this.self.set(undefined);
    this.pets.set(create(PetsSchema));
    this.dialogue.set(create(DialogueSchema));
    this.selection.set(create(SelectionSchema));
    this.areas.set(create(LastingAreasSchema));
    this.terrain.set(terrain);
  }

  applySnapshot(snapshot: WorldSnapshot): void {
    this.noteTick(snapshot.tick);
    this.creatures.apply(snapshot, this.zone);
    snapshot.tiles.forEach((change) => this.changeTile(change));
    const self = this.creatures.get(this.ownId);
    this.self.set(self);
    this.hp.set({ current: self?.hp ?? 0, max: self?.hpMax ?? 0 });
    this.target.set(this.creatures.get(this.target.get()?.id ?? NOBODY));
    this.applyOwnParts(snapshot);
    this.applyGameParts(snapshot, this.isNewInZone);
    this.isNewInZone = false;
    this.snapshots.emit(snapshot);
    snapshot.events.forEach((event) => this.events.emit(event));
  }

  private applyOwnParts(snapshot: WorldSnapshot): void {
    const replace = <T>(signal: Signal<T>, update: T | undefined) =>
      signal.set(update ?? signal.get());
    replace(this.own, snapshot.own);
    replace(this.abilities, snapshot.abilities);
    replace(this.sheet, snapshot.sheet);
    replace(this.pets, snapshot.pets);
    replace(this.dialogue, snapshot.dialogue);
    replace(this.selection, snapshot.selection);
    replace(
      this.areas,
      snapshot.areas ?? (snapshot.reset ? create(LastingAreasSchema) : undefined),
    );
    if (snapshot.formulas) {
      this.definitions.get().formulaValues = snapshot.formulas.values;
    }
  }

  /* A part that is absent is unchanged, or in a zone's first snapshot empty. */
  private applyGameParts(parts: Partial<WorldSnapshot>, isFirst: boolean): void {
    const replace = <T>(signal: Signal<T>, update: T | undefined, empty: T) =>
      signal.set(update ?? (isFirst ? empty : signal.get()));
    replace(this.texts, parts.texts, create(FilledTextsSchema));
    replace(this.inventory, parts.inventory, create(ItemsSchema));
    replace(this.bank, parts.bank, create(ItemsSchema));
    replace(this.trade, parts.trade, create(TradeSchema));
    replace(this.progress, parts.progress, create(ProgressSchema));
    replace(this.quests, parts.quests, create(QuestsSchema));
    replace(this.questMarks, parts.questMarks, create(QuestMarksSchema));
  }

  private noteTick(tick: bigint): void {
    this.lastTick = Number(tick);
    this.lastTickAt = performance.now();
  }

  private changeTile(change: TileChange): void {
    const terrain = this.terrain.get();
    if (terrain) {
      terrain.tiles[terrain.indexOf(change.x, change.y)] = change.tile;
      this.tileChanges.emit(change);
    }
  }
}
