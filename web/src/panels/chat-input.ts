/* The line to type in, and the few commands that mean something else here than in a MUD client. */
import { Channel } from '#proto/session_pb';
import type { Game } from '../game';
import { element } from './dom';
import { leave } from './leave';

const MAX_LENGTH = 240;
const MAX_BYTES = 500; /* the server's limit, which other scripts reach in fewer letters */

function runCommand(game: Game, line: string, replyTo: string): void {
  const { store, session } = game;
  const [, word = '', rest = ''] = /^\s*(\S*)\s*(.*)$/.exec(line) ?? [];
  switch (word.toLowerCase()) {
    case 'w':
      session.outbox.command(`tell ${rest}`);
      break;
    case 'r':
      if (replyTo) {
        session.outbox.command(`tell ${replyTo} ${rest}`);
      } else {
        store.logNotice('Nobody has whispered to you. Type: /w NAME WORDS');
      }
      break;
    case 'signout':
      if (store.joined.get()?.guest) {
        leave(game);
      } else {
        session.signOut();
      }
      break;
    case 'quit':
    case 'characters':
      leave(game);
      break;
    default:
      session.outbox.command(line);
  }
}

/* False if the line cannot be sent, and so should stay in the box. */
function submit(game: Game, text: string, replyTo: string): boolean {
  const { store, session } = game;
  if (session.outbox.isFull) {
    store.logNotice('No more lines can wait for the connection.');
    return false;
  }
  if (new TextEncoder().encode(text).length > MAX_BYTES) {
    store.logNotice('That is too long for one line of chat.');
    return false;
  }
  if (text.startsWith('/')) {
    runCommand(game, text.slice(1), replyTo);
  } else if (text) {
    session.outbox.say(text);
  }
  return true;
}

export function chatInput(game: Game): HTMLElement {
  const { store } = game;
  const input = element('input');
  let replyTo = '';
  input.type = 'text';
  input.placeholder = 'Enter to chat, /help for commands';
  input.maxLength = MAX_LENGTH;
  input.enterKeyHint = 'send';
  input.autocomplete = 'off';
  input.setAttribute('aria-label', 'Chat');
  input.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.isComposing) {
      return;
    }
    const isSent = event.key === 'Enter' && submit(game, input.value.trim(), replyTo);
    if (isSent || event.key === 'Escape') {
      input.value = '';
      input.blur();
    }
  });
  addEventListener('keydown', (event) => {
    const pressesButton = event.key === 'Enter' && event.target instanceof HTMLButtonElement;
    if (['Enter', '/'].includes(event.key) && store.joined.get() && !pressesButton) {
      input.focus();
    }
  });
  store.chat.listen(({ channel, from }) => {
    if (channel === Channel.TELL && from !== store.joined.get()?.name) {
      replyTo = from;
    }
  });
  store.joined.subscribe((joined) => {
    if (!joined) {
      input.value = replyTo = '';
    }
  });
  return input;
}
