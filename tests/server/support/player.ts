/* A WebSocket client, written from the .proto files and docs/protocol.md. */
import { once } from 'node:events';
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import WebSocket from 'ws';
import type { Catalog, Zone } from '#proto/catalog_pb';
import {
  ClientMessageSchema,
  ServerMessageSchema,
  type Account,
  type Chat,
  type Failure,
  type HelloSchema,
  type Joined,
  type Party,
  type RoleChange,
  type ServerMessage,
} from '#proto/session_pb';
import { EventType, OrderType, type Event, type OrderSchema } from '#proto/snapshot_pb';
import { Mirror, type Creature } from './mirror';
import type { Server } from './server';
import { until } from './until';

export const PASSWORD = 'correct horse';

type Body = NonNullable<MessageInitShape<typeof ClientMessageSchema>['body']>;
type Hello = MessageInitShape<typeof HelloSchema>;
type Site = Pick<Server, 'url'>;
type Order = MessageInitShape<typeof OrderSchema>;

export class Player {
  readonly view = new Mirror();
  readonly chat: Chat[] = [];
  readonly failures: Failure[] = [];
  catalog?: Catalog;
  account?: Account;
  joined?: Joined;
  zone?: Zone;
  party?: Party;
  roleChange?: RoleChange;
  isClosed = false;
  snapshots = 0;
  isInZone = false;

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (bytes: Buffer) => this.take(fromBinary(ServerMessageSchema, bytes)));
    socket.on('close', () => (this.isClosed = true));
    socket.on('error', () => (this.isClosed = true));
  }

  /** Connected, but before its hello. */
  static async open(server: Site, options: WebSocket.ClientOptions = {}): Promise<Player> {
    const player = new Player(new WebSocket(`${server.url.replace('http', 'ws')}ws`, options));
    await once(player.socket, 'open');
    return player;
  }

  static async connect(
    server: Site,
    options: WebSocket.ClientOptions = {},
    hello: Hello = {},
  ): Promise<Player> {
    const player = await Player.open(server, options);
    player.send({ case: 'hello', value: Object.assign({ version: 1 }, hello) });
    await until(() => player.catalog);
    return player;
  }

  static async guest(server: Server, name = ''): Promise<Player> {
    return (await Player.connect(server)).play(name);
  }

  /** Signed in, with no character chosen. */
  static async signIn(server: Server, name: string, password = PASSWORD): Promise<Player> {
    const player = await Player.connect(server);
    await player.manage({ case: 'signIn', value: { name, password } });
    return player;
  }

  /** Plays the character of an account of the same name. */
  static async member(server: Server, name: string, how: 'new' | 'again' = 'new'): Promise<Player> {
    const player = await Player.connect(server);
    await player.manage({
      case: 'signIn',
      value: { name, password: PASSWORD, create: how === 'new' },
    });
    return player.play(name);
  }

  static async resume(server: Server, former: Player, hello: Hello = {}): Promise<Player> {
    const player = await Player.connect(server, {}, hello);
    player.send({ case: 'resume', value: { token: former.joined?.token } });
    await player.unlessRefused(() => player.isInZone);
    return player;
  }

  static encode(body: Body): Uint8Array {
    return toBinary(ClientMessageSchema, create(ClientMessageSchema, { body }));
  }

  get self(): Creature {
    return this.view.withId(this.zone?.ownEntity ?? 0n);
  }

  async play(name: string, classId = 'fighter'): Promise<this> {
    this.send({ case: 'play', value: { name, classId } });
    await this.unlessRefused(() => this.isInZone);
    return this;
  }

  /** Sends something that is answered by `account`, and gives the characters' names. */
  async manage(body: Body): Promise<string[]> {
    const before = this.account;
    this.send(body);
    await this.unlessRefused(() => this.account !== before);
    this.isInZone = false;
    return this.account?.characters.map(({ name }) => name) ?? [];
  }

  send(body: Body): void {
    this.socket.send(Player.encode(body));
  }

  /** Sends something that must fail, and gives the failure. */
  async failure(body?: Body): Promise<Failure> {
    if (body !== undefined) {
      this.send(body);
    }
    return until(() => this.failures.shift());
  }

  order(order: Order): void {
    this.send({ case: 'order', value: order });
  }

  async orderOn(type: OrderType, name: string): Promise<void> {
    this.order({ type, target: (await this.see(name)).entry.entity });
  }

  async cast(id: string): Promise<void> {
    const def = this.number('abilities', id);
    this.order({ type: OrderType.CAST, def });
    await this.event(EventType.CAST, (event) => event.ability === def);
  }

  /** Types a command, and waits for a line of chat that matches. */
  async command(line: string, answer: RegExp): Promise<string> {
    this.chat.length = 0;
    this.send({ case: 'command', value: { line } });
    return (await this.hear(answer)).text;
  }

  async hear(pattern: RegExp): Promise<Chat> {
    return until(
      () => this.chat.find((line) => pattern.test(line.text)),
      () => `${String(pattern)} in ${this.chat.map((line) => line.text).join('\n')}`,
    );
  }

  async see(name: string): Promise<Creature> {
    return until(() => this.view.named(name), `${name} to come into view`);
  }

  async event(type: EventType, fits: (event: Event) => boolean = () => true): Promise<Event> {
    return until(
      () => this.view.events.find((event) => event.type === type && fits(event)),
      `the event ${EventType[type]}`,
    );
  }

  async ticks(count: number): Promise<void> {
    const end = this.view.tick + count;
    await until(() => this.view.tick >= end);
  }

  async enter(zone: string): Promise<void> {
    await until(() => this.isInZone && this.zone?.id === zone, `the zone ${zone}`);
  }

  number(kind: 'abilities' | 'auras' | 'items', id: string): number {
    return (this.catalog?.[kind] ?? []).findIndex((info) => info.id === id) + 1;
  }

  count(item: string): number {
    const items = this.view.inventory?.items ?? this.view.sheet?.inventory;
    return Number(items?.find((held) => held.id === item)?.count ?? 0);
  }

  /** In seconds; undefined if it does not know the ability. */
  cooldown(id: string): number | undefined {
    const number = this.number('abilities', id);
    const state = this.view.abilities?.abilities.find((known) => known.ability === number);
    return (
      state && Math.max(0, Number(state.readyTick) - this.view.tick) / (this.zone?.tickRate ?? 0)
    );
  }

  private async unlessRefused(done: () => unknown): Promise<void> {
    await until(() => Boolean(done()) || this.failures.length > 0);
    if (this.failures.length > 0) {
      throw new Error(this.failures.shift()?.text);
    }
  }

  private take({ body }: ServerMessage): void {
    switch (body.case) {
      case 'snapshot':
        this.view.apply(body.value);
        this.isInZone = true;
        this.snapshots++;
        break;
      case 'zone':
        this.zone = body.value;
        this.isInZone = false;
        break;
      case 'chat':
        this.chat.push(body.value);
        break;
      case 'failure':
        this.failures.push(body.value);
        break;
      case 'catalog':
      case 'account':
      case 'joined':
      case 'party':
      case 'roleChange':
        Object.assign(this, { [body.case]: body.value });
        break;
      default:
        break;
    }
  }
}
