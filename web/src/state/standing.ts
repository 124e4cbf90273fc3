/* The character's level, and how far it is toward the next. */
import type { Store } from './store';

export interface Standing {
  level: number | undefined;
  /* The experience toward the next level, and what that needs: 0 if there is no next. */
  gained: number | undefined;
  needed: number;
}

/* A world without `levels` may keep its own count, in three flags. */
export function standingOf(store: Store): Standing {
  const { level, experience, levelExperience, nextLevelExperience } = store.progress.get();
  if (level === 0) {
    const needed = store.flag('next_level') ?? 0;
    return { level: store.flag('level'), gained: store.flag('experience'), needed };
  }
  /* A character stored before the world's levels were raised may be short of its own level. */
  const start = experience < levelExperience ? experience : levelExperience;
  return nextLevelExperience > 0
    ? { level, gained: Number(experience - start), needed: Number(nextLevelExperience - start) }
    : { level, gained: Number(experience), needed: 0 };
}
