// How one Manifest leads to the next: as one command with --keep-history does.
import { chainHost } from '../hosts/plain.js';
import { startJob } from '../hosts/job.js';
import { Output } from '../hosts/output.js';
import { nameOf } from '../pipeline/with-history/identity.js';
import type { Plan } from '../pipeline/plan.js';
import { readDocument } from '../io/parse.js';
import { storedForm, withStoredIds } from '../history/storage.js';
import { identityOf } from '../resource/id.js';
import { KrmReplaceError, Report } from '../report/report.js';
import { Secrets } from '../secrets/secrets.js';
import { readResource, type Origin, type Resource } from '../resource/resource.js';
import type { Contents } from './contents.js';

/** The resource as the next command in a chain would read it. */
export function reread(resource: Resource): Resource {
  const { settledIds } = resource;
  return withStoredIds(readResource(resource.origin, storedForm(resource, 'keep'))).restarted({ settledIds });
}

/** With the last run's writes recorded. If they cannot be, that matters only to whoever relies on the history. */
export function withRecords(contents: Contents): Contents {
  const { records, ...rest } = contents;
  if (!records) return contents;
  try {
    const recorded = records();
    return { ...rest, resources: contents.resources.map((resource) => recorded.get(resource.origin) ?? resource) };
  } catch (error) {
    if (!(error instanceof KrmReplaceError)) throw error;
    return { ...rest, unrecorded: error };
  }
}

/** Throws a KrmReplaceError that holds the results. */
export function afterRun(given: Contents, plan: Plan): Contents {
  const contents = withRecords(given);
  const report = new Report(false, new Secrets(contents.secrets));
  const position = contents.pipeline.findIndex((each) => nameOf(each) === nameOf(plan));
  if (position >= 0 && contents.unrecorded) throw contents.unrecorded;
  const pipeline = position < 0 ? [...contents.pipeline, plan] : contents.pipeline.with(position, plan);
  try {
    const input = contents.resources.map((resource) =>
      (resource.asRead === resource ? resource : reread(resource)).restarted({ hostIds: [] }),
    );
    const { resources, recorded } = startJob(input, { plan, host: chainHost(false, pipeline) }, report);
    let byOrigin: Map<Origin, Resource> | undefined;
    const records = (): Map<Origin, Resource> => {
      try {
        return (byOrigin ??= new Map(recorded().map((resource) => [resource.origin, resource])));
      } catch (error) {
        const failure = new Report(false, report.secrets);
        failure.absorb(error);
        throw new KrmReplaceError(failure.results);
      }
    };
    if (report.count('error') === 0) {
      return {
        ...contents,
        resources,
        results: [...contents.results, ...report.results],
        secrets: report.secrets,
        pipeline,
        records,
      };
    }
  } catch (error) {
    report.absorb(error);
  }
  throw new KrmReplaceError(report.results);
}

export function joined(first: Contents, second: Contents): Contents {
  const [a, b] = [withRecords(first), apartFrom(first, withRecords(second))];
  return {
    documents: [...a.documents, ...b.documents],
    resources: [...a.resources, ...b.resources],
    results: [...new Set([...a.results, ...b.results])],
    secrets: new Secrets(a.secrets, b.secrets),
    // Two Manifests may have run their configs in different orders.
    pipeline: a.pipeline.length === 0 ? b.pipeline : b.pipeline.length === 0 ? a.pipeline : [],
    unrecorded: a.unrecorded ?? b.unrecorded,
  };
}

/**
 * A place in a text can hold one resource, so two Manifests from one text each need their own. New resources then get a
 * place too.
 */
function apartFrom(first: Contents, second: Contents): Contents {
  const shared = new Set(first.documents);
  if (!second.documents.some((document) => shared.has(document))) return second;
  const output = new Output(second.resources, 'keep');
  const documents = second.documents.map((document, index) =>
    readDocument({
      ...document.source,
      text: output.edit(document, index === second.documents.length - 1 ? output.added : []).toString(),
    }),
  );
  const settled = new Map(second.resources.map(({ id, settledIds }) => [identityOf(id), settledIds]));
  const resources = documents.flatMap((document) =>
    document.resources.map((each) => withStoredIds(each).restarted({ settledIds: settled.get(identityOf(each.id)) })),
  );
  return { ...second, documents, resources };
}
