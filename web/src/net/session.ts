/* The talk with the server: joining, filling the store, and coming back after a lost connection. */
import type { Zone } from '#proto/catalog_pb';
import {
  type Account,
  type Chat,
  type Failure,
  FailureCode,
  type Joined,
  type Party,
  PlayMode,
  type ServerMessage,
  type Welcome,
} from '#proto/session_pb';
import { Definitions } from '../state/catalog';
import { StoredValue } from '../state/preferences';
import { Signal } from '../state/signal';
import type { Store } from '../state/store';
import { unpackTerrain } from '../terrain/terrain';
import { Link, type Outgoing, type Receiver } from './link';
import { Outbox } from './outbox';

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
  readonly outbox = new Outbox((message) => this.send(message));
  private readonly savedToken = new StoredValue('token', 'sessionStorage');
  private token = this.savedToken.get();
  private retryDelay = FIRST_RETRY;
  private isWelcomed = false;
  private silentPings = 0;
  /* The request that ends this character's play. It is sent again if the connection is lost. */
  private departure: Outgoing | undefined;
  /* Why the player was signed out, for the lobby of the next connection. */
  private lobbyNotice = '';
  private isPartyStale = false;
  private readonly receipts = new Set<number>();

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
    this.request({ case: 'signIn', value: { name, password, create: isNew } });
  }

  /* A new character, or a guest. */
  create(name: string, classId: string): void {
    this.request({ case: 'play', value: { name, classId, mode: PlayMode.CREATE } });
  }

  play(name: string): void {
    this.request({ case: 'play', value: { name, mode: PlayMode.EXISTING } });
  }

  changePassword(password: string, newPassword: string): void {
    this.request({ case: 'changePassword', value: { password, newPassword } });
  }

  deleteCharacter(name: string, password: string): void {
    this.request({ case: 'deleteCharacter', value: { name, password } });
  }

  switchCharacter(): void {
    this.depart({ case: 'switchCharacter', value: {} });
  }

  /* Of every tab and device. For a guest, that is the end of the character. */
  signOut(): void {
    this.depart({ case: 'signOut', value: {} });
  }

  /* Says why the page cannot go on, and stays disconnected. */
  end(reason: string): void {
    this.forgetCharacter();
    this.store.failure.set(reason);
    this.store.stage.set('ended');
    this.link.drop();
  }

  opened(): void {
    const hello = { version: PROTOCOL_VERSION, predicts: true, sendsReceipts: true };
    this.link.send({
      case: 'hello',
      value: {
        ...hello,
        acceptsCompressed: true,
        separateInventory: true,
        readsRepeatedMoves: true,
      },
    });
  }

  closed(): void {
    const { store } = this;
    this.isWelcomed = false;
    this.outbox.suspend();
    if (store.stage.get() !== 'ended') {
      store.stage.set(store.joined.get() && store.terrain.get() ? 'reconnecting' : 'connecting');
      /* At random, so that a restarted server is not met by everyone at once. */
      setTimeout(() => this.link.open(), this.retryDelay * (0.5 + Math.random() / 2));
      this.retryDelay = Math.min(2 * this.retryDelay, MAX_RETRY);
    }
  }

  async received({ body }: ServerMessage): Promise<void> {
    switch (body.case) {
      case 'welcome':
        this.welcome(body.value);
        break;
      case 'catalog':
        this.store.definitions.set(new Definitions(body.value));
        break;
      case 'account':
        this.showLobby(body.value, '');
        break;
      case 'joined':
        this.join(body.value);
        break;
      case 'pong':
        this.roundTrip.set((performance.now() - body.value.clientTimeMs) >>> 0);
        this.outbox.confirm(performance.now() - this.roundTrip.get() - 1);
        break;
      case 'failure':
        this.fail(body.value);
        break;
      default:
        /* What was on its way when the player left is not for whoever sits here next. */
        if (this.store.joined.get()) {
          await this.receivedInPlay(body);
        }
    }
  }

  private async receivedInPlay(body: ServerMessage['body']): Promise<void> {
    if (body.case === 'snapshot') {
      this.store.applySnapshot(body.value);
    } else if (body.case === 'zone') {
      await this.enter(body.value);
    } else if (body.case === 'chat') {
      this.hear(body.value);
    } else if (body.case === 'party') {
      this.updateParty(body.value);
    } else if (body.case === 'roleChange') {
      this.store.role.set(body.value.role);
    }
  }

  private request(message: Outgoing): void {
    this.store.failure.set('');
    this.send(message);
  }

  /* The screen is cleared at once. The token stays in memory until the server has answered. */
  private depart(message: Outgoing): void {
    this.departure = message;
    this.savedToken.set('');
    this.forgetCharacter();
    this.store.account.set(undefined);
    this.store.stage.set('connecting');
    this.request(message);
  }

  private forgetCharacter(): void {
    this.outbox.clear();
    this.receipts.clear();
    this.store.leaveWorld();
  }

  private keepToken(token: string): void {
    this.token = token;
    this.savedToken.set(token);
  }

  private showLobby(account: Account | undefined, failure: string): void {
    this.keepToken('');
    this.departure = undefined;
    this.retryDelay = FIRST_RETRY;
    this.forgetCharacter();
    this.store.account.set(account);
    this.store.failure.set(failure);
    this.store.stage.set('lobby');
  }

  private welcome(welcome: Welcome): void {
    this.isWelcomed = true;
    this.store.welcome.set(welcome);
    if (this.token) {
      this.send({ case: 'resume', value: { token: this.token } });
    } else {
      this.showLobby(undefined, this.noticeOnReconnecting());
    }
    this.lobbyNotice = '';
  }

  /* Why the last connection ended, such as that the server was stopping, no longer holds. */
  private noticeOnReconnecting(): string {
    if (this.departure) {
      return 'The connection was lost, so other tabs may still be signed in. Sign in and out again.';
    }
    return this.store.account.get() ? 'The connection ended. Sign in again.' : this.lobbyNotice;
  }

  private join(joined: Joined): void {
    const { store } = this;
    if (this.departure) {
      this.send(this.departure);
      return;
    }
    this.keepToken(joined.token);
    this.retryDelay = FIRST_RETRY;
    this.isPartyStale = true;
    this.outbox.resume(joined.lastSequence);
    store.failure.set('');
    store.role.set(joined.role);
    store.joined.set(joined);
    store.account.set(undefined);
  }

  private async enter(zone: Zone): Promise<void> {
    const terrain = await unpackTerrain(zone);
    if (this.isWelcomed && this.store.joined.get()) {
      this.store.stage.set('playing');
      this.store.enterZone(terrain);
    }
  }

  /* A whisper comes again if its receipt was lost. */
  private hear(chat: Chat): void {
    if (!this.receipts.has(chat.receiptId)) {
      this.store.chat.emit(chat);
    }
    if (chat.receiptId !== 0) {
      this.receipts.add(chat.receiptId);
      this.send({ case: 'receipt', value: { id: chat.receiptId } });
    }
  }

  /* The server's own notices are missed while there is no connection. */
  private updateParty(party: Party): void {
    const before = this.store.party.get();
    if (this.isPartyStale && before.members.length > 0 && party.members.length === 0) {
      this.store.logNotice('Your party ended while you were away.');
    }
    if (this.isPartyStale && before.invitedBy && before.invitedBy !== party.invitedBy) {
      this.store.logNotice(`${before.invitedBy}'s invitation ended while you were away.`);
    }
    this.isPartyStale = false;
    this.store.party.set(party);
  }

  private fail({ code, text, closing }: Failure): void {
    const stage = this.store.stage.get();
    if (FINAL_FAILURES.includes(code)) {
      this.end(text);
    } else if (code === FailureCode.TOKEN) {
      this.signedOut(this.departure?.case === 'signOut' ? '' : text, closing);
    } else if (stage === 'playing') {
      this.store.notices.emit(text);
    } else {
      this.store.failure.set(text);
      if (stage !== 'lobby' && !closing) {
        this.link.drop(); /* to resume again a little later */
      }
    }
  }

  private signedOut(notice: string, isClosing: boolean): void {
    this.showLobby(undefined, notice);
    if (isClosing) {
      this.lobbyNotice = notice;
      this.link.drop();
    }
  }

  /* Pings are counted, not only time, since a page in the background hears its timers late. */
  private keepAlive(): void {
    const isSilent = performance.now() - this.link.lastHeardAt > 2 * PING_INTERVAL;
    this.silentPings = isSilent ? this.silentPings + 1 : 0;
    if (this.silentPings * PING_INTERVAL >= MAX_SILENCE) {
      this.link.drop();
    }
    this.outbox.refresh();
    this.send({ case: 'ping', value: { clientTimeMs: performance.now() >>> 0 } });
  }
}
