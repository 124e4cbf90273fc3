/* A plain telnet client that reads as a person would, from where it left off. */
import net from 'node:net';
import { PASSWORD } from './player';
import type { Server } from './server';
import { until } from './until';

export const [IAC, DO, WONT, WILL, SB, SE] = [255, 253, 252, 251, 250, 240];

const COMMANDS = /\xff(?:\xfa[^]*?(?:\xff\xf0|$)|[\xfb-\xfe][^]?|[^]?)/g;
const COLOURS = new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*m`, 'g');

export class Mud {
  bytes = Buffer.alloc(0);
  isClosed = false;
  private read = 0;

  constructor(readonly socket: net.Socket) {
    socket.on('data', (bytes) => (this.bytes = Buffer.concat([this.bytes, bytes])));
    socket.on('close', () => (this.isClosed = true));
    socket.on('error', () => (this.isClosed = true));
  }

  static connect(server: Server): Mud {
    return new Mud(net.connect(server.telnetPort, '127.0.0.1'));
  }

  /** Sends all of its answers at once, as a client's login script does. */
  static async login(server: Server, ...answers: string[]): Promise<Mud> {
    const mud = Mud.connect(server);
    await mud.type(answers.join('\r\n'), /HP: \d+\/\d+ .*> /);
    return mud;
  }

  static async guest(server: Server, name: string): Promise<Mud> {
    return Mud.login(server, `guest ${name}`, 'fighter');
  }

  static async member(server: Server, name: string, how: 'new' | 'again' = 'new'): Promise<Mud> {
    return how === 'new'
      ? Mud.login(server, 'new', name, PASSWORD, PASSWORD, name, 'fighter')
      : Mud.login(server, name, PASSWORD, name);
  }

  /** All that a terminal would have shown. */
  get text(): string {
    const data = this.bytes.toString('latin1').replace(COMMANDS, '');
    return Buffer.from(data, 'latin1').toString().replace(COLOURS, '').replaceAll('\r', '');
  }

  /** Gives all that is new, up to the end of the match. */
  async expect(pattern: RegExp): Promise<string> {
    const match = await until(
      () => pattern.exec(this.text.slice(this.read)),
      () => `${String(pattern)} in:\n${this.text.slice(this.read)}`,
    );
    const start = this.read;
    this.read += match.index + match[0].length;
    return this.text.slice(start, this.read);
  }

  async type(line: string, answer: RegExp): Promise<string> {
    this.socket.write(`${line}\r\n`);
    return this.expect(answer);
  }
}
