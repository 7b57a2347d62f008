/** What happens to ink between the renderer and us: colours, subpixel fringes, scaling, cameras and scanners. */

/** Each pixel mixed with its two neighbours, `stride` apart. */
function smeared(values, stride, amount) {
  const mixed = new Float32Array(values.length);
  for (let i = stride; i < values.length - stride; i++) {
    mixed[i] = values[i] * (1 - 2 * amount) + (values[i - stride] + values[i + stride]) * amount;
  }
  return mixed;
}

const blurred = (values, width, amount) => smeared(smeared(values, 1, amount), width, amount);

const defocused = (values, width, passes) =>
  passes > 0 ? defocused(blurred(values, width, 0.25), width, passes - 1) : values;

/** Subpixel rendering: the strongest of three colours that lie a third of a pixel apart. */
function fringed(values) {
  const mixed = new Float32Array(values.length);
  for (let i = 1; i < values.length - 1; i++) {
    mixed[i] = Math.max(values[i], (2 * values[i] + Math.max(values[i - 1], values[i + 1])) / 3);
  }
  return mixed;
}

export function normalise(values) {
  let peak = 0.05;
  for (let i = 0; i < values.length; i++) if (values[i] > peak) peak = values[i];
  for (let i = 0; i < values.length; i++) values[i] /= peak;
  return values;
}

/** Ink from 0 to 1 in, and out. `size` is the type's size in pixels. */
export function worn(random, clean, width, size) {
  const { chance, between } = random;
  let values = clean;
  if (chance(0.2)) values = fringed(values);
  if (chance(0.15)) values = blurred(values, width, between(0.04, Math.min(0.3, size / 90)));
  if (size >= 22 && chance(0.3)) {
    const level = between(0.2, 0.6);
    const grain = between(0, 0.25);
    return normalise(defocused(values, width, random.int(1, 2))).map((value) =>
      Number(value > 0.1 && value + between(-grain, grain) > level),
    );
  }
  if (size >= 17 && chance(0.2)) values = defocused(values, width, random.int(1, Math.floor(size ** 2 / 200)));
  const gamma = Math.exp(between(-0.4, 0.35));
  const gain = chance(0.7) ? between(0.95, 1.15) : between(0.6, 1.5);
  const noise = chance(0.15) ? between(0.02, 0.14) : 0;
  const floor = chance(0.3) ? between(0, 0.15) : 0;
  const shades = new Float32Array(width).fill(gain);
  for (let x = 0; x < width && chance(0.4); x += size * 2) shades.fill(gain * between(0.45, 1), x, x + size * 3);
  normalise(values);
  for (let i = 0; i < values.length; i++) {
    const level = (values[i] && values[i] ** gamma * shades[i % width]) + (noise && between(-noise, noise));
    values[i] = level < floor ? 0 : Math.min(1, level);
  }
  return values;
}

/** Ink that is not writing: the blotches of a photograph or a drawing. */
export function blotches(random) {
  const [width, height] = [random.int(12, 120), random.int(10, 40)];
  const noise = Float32Array.from({ length: width * height }, () => random.between(-1, 1));
  const values = defocused(noise, width, random.int(1, 16));
  const [level, gain] = [random.between(-0.3, 0.4), random.between(1, 8)];
  return { values: normalise(values).map((value) => Math.min(1, Math.max(0, (value - level) * gain))), width, height };
}
