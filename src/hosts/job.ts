// One run over parsed documents, whoever asked for it.
import type { Host } from '../pipeline/host.js';
import type { Job } from '../pipeline/pass.js';
import { runPipeline, type RunResult } from '../pipeline/pipeline.js';
import type { Plan } from '../pipeline/plan.js';
import type { Document } from '../resource/document.js';
import { withKustomizeIds, withStoredIds } from '../history/storage.js';
import type { Report } from '../report/report.js';
import type { Resource } from '../resource/resource.js';

export type { Job };

function startOf(given: Resource, { undoes, fixesReferences }: Host): Resource {
  const resource = given.asRead !== given ? given : undoes ? withKustomizeIds(given) : withStoredIds(given);
  if (undoes || fixesReferences || (resource.asRead === resource && !resource.hasHistory)) return resource;
  // After a whole build, or an earlier job on it, references already hold the present names.
  return resource.restarted({
    settledIds: resource.selectableIds.slice(0, -1),
    hostIds: [],
    renames: [],
    aliases: [],
    written: [],
  });
}

/** The documents' resources, and those of their other documents that the config selects. */
export function inputOf(documents: readonly Document[], { documentGlobs }: Plan): Resource[] {
  const isSelected = ({ origin }: Resource): boolean => documentGlobs.some((glob) => origin.paths.some(glob.test));
  return documents.flatMap(({ resources, otherDocuments }) =>
    documentGlobs.length > 0 ? [...resources, ...otherDocuments.filter(isSelected)] : resources,
  );
}

/** For a caller that learns only later whether the history will be kept. */
export function startJob(input: readonly Resource[], job: Job, report: Report): RunResult {
  const { host } = job;
  report.secrets.addResources(input);
  const resources = input.map((given) => {
    const resource = startOf(given, host);
    const placement = host.placementOf(resource);
    return placement === resource.placement ? resource : resource.restarted({ placement });
  });
  return runPipeline(resources, job, report);
}

/** Throws a KrmReplaceError for the first failure; steps that find several add them to the report. */
export function runJob(input: readonly Resource[], job: Job, report: Report): readonly Resource[] {
  return startJob(input, job, report).resources;
}
