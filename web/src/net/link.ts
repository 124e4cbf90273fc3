/* The WebSocket: messages in order, bytes counted, and delays added on request. */
import { create, fromBinary, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import { ClientMessageSchema, type ServerMessage, ServerMessageSchema } from '#proto/session_pb';
import { DelayLine } from './delay';

export type Outgoing = MessageInitShape<typeof ClientMessageSchema>['body'];

export interface Receiver {
  opened(): void;
  /* The next message waits until this one has been dealt with. */
  received(message: ServerMessage): Promise<void>;
  closed(): void;
}

async function decode(data: ArrayBuffer): Promise<ServerMessage> {
  const message = fromBinary(ServerMessageSchema, new Uint8Array(data));
  if (message.body.case !== 'compressed') {
    return message;
  }
  const deflated = new Blob([message.body.value.slice()]).stream();
  const inflated = new Response(deflated.pipeThrough(new DecompressionStream('deflate')));
  return decode(await inflated.arrayBuffer());
}

export class Link {
  bytesSent = 0;
  bytesReceived = 0;
  lastHeardAt = 0;
  private socket: WebSocket | undefined;
  private inbox = Promise.resolve();
  private readonly up = new DelayLine();
  private readonly down = new DelayLine();

  constructor(private readonly receiver: Receiver) {}

  /* Adds simulated latency. Both values are in milliseconds. */
  addDelay(roundTrip: number, jitter: number): void {
    for (const line of [this.up, this.down]) {
      line.latency = roundTrip / 2;
      line.jitter = jitter;
    }
  }

  open(): void {
    const address = new URL('ws', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    const socket = new WebSocket(address);
    this.socket = socket;
    this.lastHeardAt = performance.now();
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.queue(socket, () => this.receiver.opened());
    socket.onclose = () => this.queue(socket, () => this.drop());
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      this.bytesReceived += data.byteLength;
      this.lastHeardAt = performance.now();
      this.queue(socket, async () => {
        const message = await decode(data);
        if (socket === this.socket) {
          await this.receiver.received(message);
        }
      });
    };
  }

  /* Closes at once, without waiting for the close handshake of a server that may be gone. */
  drop(): void {
    if (this.socket) {
      this.socket.close();
      this.socket = undefined;
      this.receiver.closed();
    }
  }

  send(body: Outgoing): void {
    const socket = this.socket;
    const bytes = toBinary(ClientMessageSchema, create(ClientMessageSchema, { body }));
    this.up.pass(() => {
      if (socket?.readyState === WebSocket.OPEN) {
        this.bytesSent += bytes.length;
        socket.send(bytes);
      }
    });
  }

  private queue(socket: WebSocket, work: () => Promise<void> | void): void {
    this.down.pass(() => {
      const unlessDropped = () => (socket === this.socket ? work() : undefined);
      this.inbox = this.inbox.then(unlessDropped).catch(reportError);
    });
  }
}
