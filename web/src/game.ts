/* The long-lived services that the scene, the panels and the controls share. */
import { Actions } from './input/actions';
import { type Slot, watchSlots } from './input/slots';
import { Session } from './net/session';
import type { Core } from './predict/core';
import { Predictor } from './predict/predictor';
import { Camera } from './scene/camera';
import { Narrator } from './state/narrator';
import type { Signal } from './state/signal';
import { Store } from './state/store';

/* The subset that the scene needs. The replay viewer supplies it too. */
export interface View {
  store: Store;
  camera: Camera;
  narrator: Narrator;
  predictor: Pick<Predictor, 'prediction' | 'renderPosition'>;
  actions?: Actions;
}

export interface Game extends View {
  session: Session;
  predictor: Predictor;
  actions: Actions;
  slots: Signal<Slot[]>;
}

declare global {
  interface Window {
    /* For the browser's console, and for tests. */
    fray: Game;
  }
}

export async function createGame(core: Core): Promise<Game> {
  const store = new Store();
  const session = new Session(store);
  const predictor = new Predictor(core, store, session);
  const actions = new Actions(store, predictor, session);
  return {
    store,
    session,
    predictor,
    actions,
    camera: new Camera(store),
    narrator: await Narrator.load(store),
    slots: watchSlots(store),
  };
}
