import type { ReadScene } from './finder.ts';

/** For a measurement that several finders start from. */
export function oncePerScene<Value>(measure: (scene: ReadScene) => Value): (scene: ReadScene) => Value {
  const known = new WeakMap<ReadScene, Value>();
  return (scene) => {
    if (!known.has(scene)) known.set(scene, measure(scene));
    return known.get(scene) as Value;
  };
}
