/* Typed lines are kept until the server has them, so that a lost connection loses none. */
import { Channel } from '#proto/session_pb';
import { Signal } from '../state/signal';
import type { Outgoing } from './link';

const MAX_PENDING = 10; /* the server's limit on a burst of chat */
const OVERDUE_AFTER = 2500; /* milliseconds */

interface PendingLine {
  text: string; /* as it was typed */
  message: Outgoing;
  sequence: number;
  sentAt: number; /* Infinity while there is no connection */
}

export class Outbox {
  /* The lines that are taking noticeably long. */
  readonly overdue = new Signal<string[]>([], (a, b) => a.join('\n') === b.join('\n'));
  private pending: PendingLine[] = [];
  private lastSequence = 0;
  private isConnected = false;

  constructor(private readonly send: (message: Outgoing) => void) {}

  get isFull(): boolean {
    return !this.isConnected && this.pending.length >= MAX_PENDING;
  }

  say(text: string): void {
    const sequence = ++this.lastSequence;
    this.add(text, sequence, { case: 'chat', value: { channel: Channel.SAY, text, sequence } });
  }

  command(line: string): void {
    const sequence = ++this.lastSequence;
    this.add(`/${line}`, sequence, { case: 'command', value: { line, sequence } });
  }

  /* The character has joined, and the server has handled its lines up to this one. */
  resume(lastHandled: number): void {
    this.isConnected = true;
    this.lastSequence = Math.max(this.lastSequence, lastHandled);
    this.pending = this.pending.filter(({ sequence }) => sequence > lastHandled);
    this.pending.forEach((line) => this.transmit(line));
    this.refresh();
  }

  suspend(): void {
    this.isConnected = false;
    this.pending.forEach((line) => (line.sentAt = Infinity));
    this.refresh();
  }

  /* A ping sent at this time has been answered, so everything sent before it has arrived. */
  confirm(pingTime: number): void {
    this.pending = this.pending.filter(({ sentAt }) => sentAt >= pingTime);
    this.refresh();
  }

  clear(): void {
    this.pending = [];
    this.suspend();
  }

  refresh(): void {
    const isOverdue = ({ sentAt }: PendingLine) =>
      !this.isConnected || performance.now() - sentAt > OVERDUE_AFTER;
    this.overdue.set(this.pending.filter(isOverdue).map(({ text }) => text));
  }

  private add(text: string, sequence: number, message: Outgoing): void {
    const line = { text, message, sequence, sentAt: Infinity };
    this.pending.push(line);
    if (this.isConnected) {
      this.transmit(line);
    }
    this.refresh();
  }

  private transmit(line: PendingLine): void {
    line.sentAt = performance.now();
    this.send(line.message);
  }
}
