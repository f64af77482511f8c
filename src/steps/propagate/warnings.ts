// What the step leaves undone. One cause gives one warning, however many copies or namespaces it touches.
import { describeResource, type Location, type Report } from '../../report/report.js';
import { listSome, showText } from '../../report/wording.js';
import type { Resource } from '../../resource/resource.js';

export class Warnings {
  /** By the text that follows their list. */
  private readonly subjects = new Map<string, (Resource | string)[]>();

  keptCopy(copy: Resource, reason: string): void {
    this.add(copy, `kept, as it is not certain that the source is gone or out of reach: ${reason}`);
  }

  keptLabels(namespace: string, reason: string): void {
    this.add(namespace, `not relabelled, as the tree labels name an ancestor that may still be one: ${reason}`);
  }

  unlistedKind(copy: Resource): void {
    const { kind } = copy.id;
    this.add(
      copy,
      `copied earlier and no longer kept up to date, as ${kind} is not listed; list it, with the mode Remove to delete the copies or Ignore to leave them`,
    );
  }

  unknownLabel(source: Resource, key: string, namespace: string): void {
    this.add(
      namespace,
      `${describeResource(source)} is neither copied there nor removed, as it selects by the label ${showText(key)} and the input lacks the Namespace`,
    );
  }

  report(report: Report, at: Location): void {
    const describe = (subject: Resource | string): string =>
      typeof subject === 'string' ? `namespace ${showText(subject)}` : describeResource(subject);
    for (const [text, subjects] of this.subjects) {
      report.add('warning', `${listSome(subjects, describe, 3)}: ${text}`, { at });
    }
  }

  private add(subject: Resource | string, text: string): void {
    const subjects = this.subjects.get(text);
    if (subjects) subjects.push(subject);
    else this.subjects.set(text, [subject]);
  }
}
