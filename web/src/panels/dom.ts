/* Builds the page from elements. A string only ever becomes text, never markup. */
import type { Emblem } from '../emblems';
import type { Point } from '../geometry';
import { iconElement } from '../icons';

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children);
  return node;
}

/* A part of the display, which a screen reader can find by its name. */
export function panel(name: string, classes: string, ...children: Child[]): HTMLElement {
  const node = element('section', classes, ...children);
  node.setAttribute('aria-label', name);
  return node;
}

export function button(
  classes: string,
  action: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = element('button', classes, ...children);
  node.type = 'button';
  node.addEventListener('click', action);
  /* Do not take the focus on a click, so that keys keep going to the game. */
  node.addEventListener('mousedown', (event) => event.preventDefault());
  /* While it has the focus, these keys press it and do nothing else, such as opening the chat. */
  node.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' || event.key === ' ') {
      event.stopPropagation();
    }
  });
  return node;
}

export function iconButton(name: string, icon: string, action: () => void): HTMLButtonElement {
  const node = button('round', action, iconElement(icon));
  node.title = name;
  node.setAttribute('aria-label', name);
  return node;
}

export function heading(title: Child, close?: () => void): HTMLElement {
  const closer = close ? [button('close', close, '×')] : [];
  closer[0]?.setAttribute('aria-label', 'Close');
  return element('header', '', element('h2', '', title), ...closer);
}

export function emblemElement({ icon, fallback, color }: Emblem): HTMLElement {
  const node = element('span', 'emblem', iconElement(icon, fallback));
  node.style.setProperty('--color', color);
  return node;
}

/* A label on the left and its value on the right. */
export function row(label: Child, value: Child): HTMLElement {
  return element('div', 'row', element('span', '', label), element('b', '', value));
}

function focusableIn(container: Element): HTMLElement[] {
  const all = container.querySelectorAll<HTMLElement>('a, button, input, select');
  return Array.from(all).filter((each) => each.offsetParent !== null && !each.matches(':disabled'));
}

/* Moves the focus to the next or previous control of a window, wrapping round at its ends. */
export function cycleFocus(container: Element, step: 1 | -1): void {
  const controls = focusableIn(container);
  const at = controls.findIndex((control) => control === document.activeElement);
  controls.at(at < 0 ? Math.min(step, 0) : (at + step) % controls.length)?.focus();
}

/* Replaces the children, and puts the focus back on the control at the same position. */
export function replaceKeepingFocus(container: Element, children: Child[]): void {
  const at = focusableIn(container).findIndex((control) => control === document.activeElement);
  container.replaceChildren(...children);
  const controls = focusableIn(container);
  controls[Math.min(at, controls.length - 1)]?.focus();
}

/* Cheap to call in every frame. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

export function placeAt(target: HTMLElement, pixel: Point): void {
  target.style.translate = `${pixel.x.toFixed(1)}px ${pixel.y.toFixed(1)}px`;
}

/* Returns a function that rebuilds an element's children only when the key has changed. */
export function cachedRenderer(
  target: HTMLElement,
): (key: unknown[], build: () => Child[]) => void {
  let shown: unknown[] | undefined;
  return (key, build) => {
    if (shown?.length !== key.length || key.some((part, i) => part !== shown?.[i])) {
      shown = key;
      target.replaceChildren(...build());
    }
  };
}
