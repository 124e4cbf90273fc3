/* The talk with the server: joining, filling the store, and coming back after a lost connection. */
import { create } from '@bufbuild/protobuf';
import type { Zone } from '#proto/catalog_pb';
import {
  type Failure,
  FailureCode,
  type Joined,
  PartySchema,
  type ServerMessage,
  type Welcome,
} from '#proto/session_pb';
import { Definitions } from '../state/catalog';
import { StoredValue } from '../state/preferences';
import { Signal } from '../state/signal';
import type { Store } from '../state/store';
import { unpackTerrain } from '../terrain/terrain';
import { Link, type Outgoing, type Receiver } from './link';

const PROTOCOL_VERSION = 1;
/* In milliseconds. */
const PING_INTERVAL = 1000;
const MAX_SILENCE = 8000;
const FIRST_RETRY = 250;
const MAX_RETRY = 4000;

/* After these, connecting again by itself would be of no use, or would fight another tab. */
const FINAL_FAILURES = [FailureCode.VERSION, FailureCode.REPLACED, FailureCode.KICKED];

export class Session implements Receiver {
  readonly link = new Link(this);
  readonly roundTrip = new Signal(0); /* milliseconds */
  private readonly savedToken = new StoredValue('token', 'sessionStorage');
  private token = this.savedToken.get();
  private retryDelay = FIRST_RETRY;
  private isWelcomed = false;
  private silentPings = 0;

  constructor(private readonly store: Store) {}

  start(): void {
    this.link.open();
    setInterval(() => this.keepAlive(), PING_INTERVAL);
  }

  send(body: Outgoing): void {
    if (this.isWelcomed) {
      this.link.send(body);
    }
  }

  signIn(name: string, password: string, isNew: boolean): void {
    this.store.failure.set('');
    this.send({ case: 'signIn', value: { name, password, create: isNew } });
  }

  play(name: string, classId: string): void {
    this.store.failure.set('');
    this.send({ case: 'play', value: { name, classId } });
  }

  /* The server answers by closing the connection, and the next one starts in the lobby. */
  leave(): void {
    this.keepToken('');
    this.send({ case: 'leave', value: {} });
  }

  /* Says why the page cannot go on, and stays disconnected. */
  end(reason: string): void {
    this.store.failure.set(reason);
    this.store.stage.set('ended');
    this.link.drop();
  }

  opened(): void {
    this.link.send({ case: 'hello', value: { version: PROTOCOL_VERSION, predicts: true } });
  }

  closed(): void {
    this.isWelcomed = false;
    this.store.account.set(undefined);
    if (this.store.stage.get() !== 'ended') {
      this.store.stage.set(this.token && this.store.terrain.get() ? 'reconnecting' : 'connecting');
      /* At random, so that a restarted server is not met by everyone at once. */
      setTimeout(() => this.link.open(), this.retryDelay * (0.5 + Math.random() / 2));
      this.retryDelay = Math.min(2 * this.retryDelay, MAX_RETRY);
    }
  }

  async received({ body }: ServerMessage): Promise<void> {
    const store = this.store;
    switch (body.case) {
      case 'snapshot':
        store.applySnapshot(body.value);
        break;
      case 'welcome':
        this.greet(body.value);
        break;
      case 'catalog':
        store.definitions.set(new Definitions(body.value));
        break;
      case 'account':
        store.account.set(body.value);
        break;
      case 'joined':
        this.join(body.value);
        break;
      case 'zone':
        await this.enter(body.value);
        break;
      case 'chat':
        store.chat.emit(body.value);
        break;
      case 'party':
        store.party.set(body.value);
        break;
      case 'pong':
        this.roundTrip.set((performance.now() - body.value.clientTimeMs) >>> 0);
        break;
      case 'failure':
        this.fail(body.value);
        break;
      case undefined:
        break;
    }
  }

  private keepToken(token: string): void {
    this.token = token;
    this.savedToken.set(token);
  }

  private greet(welcome: Welcome): void {
    this.isWelcomed = true;
    this.store.welcome.set(welcome);
    if (this.token) {
      this.send({ case: 'resume', value: { token: this.token } });
    } else {
      this.store.stage.set('lobby');
    }
  }

  private join(joined: Joined): void {
    this.keepToken(joined.token);
    this.retryDelay = FIRST_RETRY;
    this.store.failure.set('');
    this.store.party.set(create(PartySchema));
    this.store.joined.set(joined);
  }

  private async enter(zone: Zone): Promise<void> {
    const terrain = await unpackTerrain(zone);
    if (this.isWelcomed) {
      this.store.stage.set('playing');
      this.store.enterZone(terrain);
    }
  }

  private fail({ code, text, closing }: Failure): void {
    const stage = this.store.stage.get();
    this.store.failure.set(text);
    if (FINAL_FAILURES.includes(code)) {
      this.end(text);
    } else if (code === FailureCode.TOKEN) {
      this.keepToken('');
      this.store.stage.set('lobby');
    } else if (stage === 'playing') {
      this.store.notices.emit(text);
    } else if (stage !== 'lobby' && !closing) {
      this.link.drop(); /* to resume again a little later */
    }
  }

  /* Pings are counted, not only time, since a page in the background hears its timers late. */
  private keepAlive(): void {
    const isSilent = performance.now() - this.link.lastHeardAt > 2 * PING_INTERVAL;
    this.silentPings = isSilent ? this.silentPings + 1 : 0;
    if (this.silentPings * PING_INTERVAL >= MAX_SILENCE) {
      this.link.drop();
    }
    this.send({ case: 'ping', value: { clientTimeMs: performance.now() >>> 0 } });
  }
}
