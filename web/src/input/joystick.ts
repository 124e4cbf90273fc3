/* A thumb stick for touch screens. Pushed past its rim, it sprints. */
import type { Point } from '../geometry';
import { element } from '../panels/dom';

/* Fractions of the stick's radius. */
const DEAD_ZONE = 0.15;
const SPRINT_FROM = 1.05;

export class Joystick {
  direction: Point = { x: 0, y: 0 };
  isSprinting = false;
  private readonly knob = element('div', 'knob');
  readonly element = element('div', 'joystick', this.knob);

  constructor() {
    this.element.addEventListener('pointerdown', (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.follow(event);
    });
    this.element.addEventListener('pointermove', (event) => this.follow(event));
    this.element.addEventListener('pointerup', () => this.tilt(0, 0));
    this.element.addEventListener('pointercancel', () => this.tilt(0, 0));
  }

  private follow(event: PointerEvent): void {
    if (this.element.hasPointerCapture(event.pointerId)) {
      const { left, top, width } = this.element.getBoundingClientRect();
      this.tilt((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / width - 1);
    }
  }

  private tilt(x: number, y: number): void {
    const length = Math.hypot(x, y);
    const shown = 70 / Math.max(1, length);
    this.direction = length > DEAD_ZONE ? { x: x / length, y: y / length } : { x: 0, y: 0 };
    this.isSprinting = length > SPRINT_FROM;
    this.knob.style.translate = `${x * shown}% ${y * shown}%`;
    this.element.classList.toggle('sprinting', this.isSprinting);
  }
}
