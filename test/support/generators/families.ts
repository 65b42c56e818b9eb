import { Random } from '../random.js';

/** Makes `count` problems, taking the families in turn. */
export function takeInTurn<Family extends string, Problem>(
  seed: number,
  count: number,
  families: readonly Family[],
  generate: (random: Random, family: Family) => Problem,
): (Problem & { family: Family })[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const family = families[index % families.length] as Family;
    return { family, ...generate(random, family) };
  });
}
