/* The map and all that is on it: a WebGL canvas, with labels laid over it as text. */
import 'pixi.js/unsafe-eval'; /* despite its name, what lets PixiJS do without eval */
import { Container, Matrix, WebGLRenderer } from 'pixi.js';
import type { View } from '../game';
import type { Point } from '../geometry';
import { element } from '../panels/dom';
import type { Stream } from '../state/signal';
import { ArtView } from './art-view';
import { TILE } from './camera';
import { CreatureLayer, type Footstep } from './creature-layer';
import { daylight } from './daylight';
import { Doors } from './doors';
import { Effects } from './effects';
import { GroundMarkers } from './ground-markers';
import { MindOverlay } from './mind-overlay';
import { FloatingText } from './floating-text';
import { Particles } from './particles';
import { warpLabels } from './warp-labels';
import { TerrainView } from './terrain-view';

/* Seconds between frames under software rendering, which leaves CPU time for input. */
const SOFTWARE_FRAME = 1 / 10;

function isSoftwareRendered(): boolean {
  const gl = document.createElement('canvas').getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : '';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software/i.test(name);
}

export class Scene {
  readonly element: HTMLElement;
  readonly footsteps: Stream<Footstep>;
  private readonly stage = new Container();
  /* What is drawn flat on the ground, so that a circle on an isometric map is an ellipse. */
  private readonly groundPlane = new Container();
  private readonly parts: { update(seconds: number): void }[];
  private sinceLastRender = 0; /* seconds */

  private constructor(
    private readonly game: View,
    private readonly renderer: WebGLRenderer,
    private readonly minFrameTime: number,
  ) {
    const { store, camera } = game;
    const [terrain, art] = [new TerrainView(store, camera), new ArtView(store, camera)];
    const [markers, overlay, numbers] = [
      new GroundMarkers(game),
      new MindOverlay(game),
      new FloatingText(game),
    ];
    const [creatures, particles] = [new CreatureLayer(game), new Particles(camera)];
    const doors = new Doors(game);
    new Effects(store, creatures, particles);
    this.parts = [terrain, art, doors, markers, overlay, creatures, particles, numbers];
    this.groundPlane.addChild(doors.graphics, markers.graphics, overlay.graphics);
    this.stage.addChild(
      terrain.container,
      art.ground.container,
      this.groundPlane,
      creatures.container,
      particles.container,
      art.overhead.container,
    );
    const labels = [warpLabels(game), creatures.nameplates, numbers.element];
    this.element = element('div', 'scene', renderer.canvas, daylight(store), ...labels);
    this.footsteps = creatures.footsteps;
    addEventListener('resize', () => renderer.resize(innerWidth, innerHeight));
  }

  static async create(game: View): Promise<Scene> {
    const isSlow = isSoftwareRendered();
    const renderer = new WebGLRenderer();
    await renderer.init({
      width: innerWidth,
      height: innerHeight,
      resolution: Math.min(devicePixelRatio, 2),
      antialias: !isSlow,
      background: 0x0d0c14,
      skipExtensionImports: true /* the page handles pointer events itself */,
    });
    document.documentElement.classList.toggle('software', isSlow);
    return new Scene(game, renderer, isSlow ? SOFTWARE_FRAME : 0);
  }

  advance(seconds: number, focus: Point | undefined = this.game.predictor.prediction): void {
    const { store, camera } = this.game;
    this.sinceLastRender += seconds;
    if (focus && store.stage.get() === 'playing' && this.sinceLastRender >= this.minFrameTime) {
      camera.follow(focus, this.sinceLastRender);
      this.draw(this.sinceLastRender);
      store.frames.emit(this.sinceLastRender);
      this.sinceLastRender = 0;
    }
  }

  private draw(seconds: number): void {
    const { projection, zoom } = this.game.camera;
    const { east, south } = projection;
    const center = projection.project(this.game.camera.center);
    this.groundPlane.setFromMatrix(new Matrix(east.x, east.y, south.x, south.y));
    this.stage.scale.set(zoom / TILE);
    this.stage.position.set(innerWidth / 2 - center.x * zoom, innerHeight / 2 - center.y * zoom);
    this.parts.forEach((part) => part.update(seconds));
    this.renderer.render(this.stage);
  }
}
