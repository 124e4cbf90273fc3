/* Shows how the connection and the prediction are doing, and makes the connection worse on request. */
import type { Game } from '../game';
import { element, heading, panel, row, setText } from './dom';

const REFRESH = 1; /* seconds */

function slider(name: string, most: number, changed: () => void) {
  const input = Object.assign(element('input'), {
    type: 'range',
    max: String(most),
    step: '10',
    value: '0',
  });
  const shown = element('span', '', '0 ms');
  input.setAttribute('aria-label', name);
  input.addEventListener('input', () => {
    setText(shown, `${input.value} ms`);
    changed();
  });
  input.addEventListener('pointerup', () => input.blur());
  return { input, element: element('label', '', row(name, shown), input) };
}

function figures({ session, predictor }: Game, bytesIn: number, bytesOut: number): HTMLElement[] {
  const { prediction } = predictor;
  if (!prediction) {
    return [];
  }
  return [
    row('Round trip', `${session.roundTrip.get()} ms`),
    row('Input lag', `${Math.round(1000 * prediction.inputLag)} ms`),
    row('Inputs unanswered', String(prediction.unansweredInputs)),
    row('Queued on the server', String(prediction.queuedInputs)),
    row('Corrections', String(prediction.correctionCount)),
    row(
      'Last, largest',
      `${prediction.lastCorrection.toFixed(2)}, ${prediction.largestCorrection.toFixed(2)} tiles`,
    ),
    row('Received', `${Math.round(bytesIn)} bytes/s`),
    row('Sent', `${Math.round(bytesOut)} bytes/s`),
  ];
}

export function network(game: Game): HTMLElement {
  const { store, session } = game;
  const { link } = session;
  const apply = () => link.addDelay(latency.input.valueAsNumber, jitter.input.valueAsNumber);
  const latency = slider('Added latency', 1000, apply);
  const jitter = slider('Added jitter', 200, apply);
  const table = element('div');
  const title = heading('Network', () => store.showsNetwork.set(false));
  const node = panel(
    'Network',
    'network window glass',
    title,
    table,
    latency.element,
    jitter.element,
  );
  let counted = { seconds: 0, received: 0, sent: 0 };
  store.showsNetwork.subscribe((isShown) => (node.hidden = !isShown));
  store.frames.listen((seconds) => {
    counted.seconds += seconds;
    if (counted.seconds >= REFRESH) {
      const bytesIn = (link.bytesReceived - counted.received) / counted.seconds;
      table.replaceChildren(
        ...figures(game, bytesIn, (link.bytesSent - counted.sent) / counted.seconds),
      );
      counted = { seconds: 0, received: link.bytesReceived, sent: link.bytesSent };
    }
  });
  return node;
}
