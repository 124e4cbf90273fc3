/* The credit that the icons' licence asks for. */
import { element } from './dom';

function link(text: string, address: string): HTMLElement {
  return Object.assign(element('a', '', text), {
    href: address,
    target: '_blank',
    rel: 'noreferrer',
  });
}

export function credits(): HTMLElement {
  return element(
    'p',
    'credits',
    'Runs on Fray. Icons by Lorc, Delapouite and others, from ',
    link('game-icons.net', 'https://game-icons.net'),
    ', under ',
    link('CC BY 3.0', 'https://creativecommons.org/licenses/by/3.0/'),
    '.',
  );
}
