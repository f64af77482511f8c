// Finds the pods that a selector of labels matches, without trying each.
import { child, textOf, type Mapping } from '../../yaml/value.js';

export function matches(selector: Mapping, labels: Mapping): boolean {
  return Object.entries(selector).every(([key, value]) => textOf(child(labels, key)) === textOf(value));
}

export class PodIndex<Pod extends { readonly labels: Mapping }> {
  private readonly byLabel = new Map<string, Pod[]>();

  constructor(pods: readonly Pod[]) {
    for (const pod of pods) {
      for (const [key, value] of Object.entries(pod.labels)) {
        const label = `${key}=${textOf(value)}`;
        (this.byLabel.get(label) ?? this.byLabel.set(label, []).get(label)!).push(pod);
      }
    }
  }

  /** The first that matches and passes the test. An empty selector finds none. */
  find(selector: Mapping, test: (pod: Pod) => boolean = () => true): Pod | undefined {
    const lists = Object.entries(selector).map(([key, value]) => this.byLabel.get(`${key}=${textOf(value)}`) ?? []);
    const [fewest = []] = lists.toSorted((a, b) => a.length - b.length);
    return fewest.find((pod) => matches(selector, pod.labels) && test(pod));
  }
}
