// kustomize moves a resource that a plugin renames or has kept back to the end of its list.
import type { Built } from '../output/built.js';
import type { Ending } from './ending.js';
import type { Tracked } from './serials.js';

/** For a build that is not sorted: the resources in the order in which each config got them. */
export function inListedOrder(ending: Ending): Built {
  const { built, pass } = ending;
  const order = [...built.resources.keys()];
  for (const { resources } of pass.calls.filter(({ movesResources }) => movesResources).toReversed()) {
    const ranks = new Map<Tracked | undefined, number>(resources.map((tracked, rank) => [tracked, rank]));
    const rankOf = (index: number): number | undefined => ranks.get(ending.trackedOf(built.resources[index]!));
    const places = [...order.keys()].filter((place) => rankOf(order[place]!) !== undefined);
    const sorted = places.map((place) => order[place]!).toSorted((a, b) => rankOf(a)! - rankOf(b)!);
    places.forEach((place, index) => (order[place] = sorted[index]!));
  }
  return order.every((index, place) => index === place) ? built : built.reordered(order);
}
