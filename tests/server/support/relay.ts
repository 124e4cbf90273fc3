/* A network between a client and a server of any kind, which a test can break. */
import { once } from 'node:events';
import net from 'node:net';
import type { TestContext } from 'node:test';

export class Relay {
  url = '';
  private readonly sockets = new Set<net.Socket>();
  private losesUp = false;
  private losesDown = false;
  private isRefusing = false;

  static async start(test: TestContext, server: { url: string }): Promise<Relay> {
    const relay = new Relay();
    const url = new URL(server.url);
    const port = Number(url.port);
    const listener = net.createServer((client) => relay.join(client, port));
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    url.port = String((listener.address() as net.AddressInfo).port);
    relay.url = url.href;
    test.after(() => {
      relay.cut();
      listener.close();
    });
    return relay;
  }

  /** Bytes vanish while both ends believe that they are connected. */
  goSilent(direction: 'both' | 'down' = 'both'): void {
    this.losesUp = direction === 'both';
    this.losesDown = true;
  }

  /** Closes every connection, and lets no new one through. */
  cut(): void {
    this.isRefusing = true;
    this.sockets.forEach((socket) => socket.destroy());
  }

  restore(): void {
    this.losesUp = this.losesDown = this.isRefusing = false;
  }

  private join(client: net.Socket, port: number): void {
    if (this.isRefusing) {
      client.destroy();
      return;
    }
    const server = net.connect(port, '127.0.0.1');
    this.pass(client, server, () => this.losesUp);
    this.pass(server, client, () => this.losesDown);
  }

  private pass(from: net.Socket, to: net.Socket, isLost: () => boolean): void {
    this.sockets.add(from.setNoDelay());
    from.on('data', (bytes) => isLost() || to.write(bytes));
    from.on('error', () => to.destroy());
    from.on('close', () => {
      this.sockets.delete(from);
      to.end();
    });
  }
}
