import { analyses, type AnalysisName } from '../../server/contract/analyses';
import { type Group, type PanelChoices, questionOf } from '../../server/contract/choices';
import { overviewOptions } from '../../server/contract/options/columns';
import type { MixingOptions } from '../../server/contract/options/mixing';
import { preparationOptions } from '../../server/contract/options/preparation';
import { structureOptions } from '../../server/contract/options/structure';
import type { Source } from '../../server/contract/protocol';
import type { PanelJob } from '../../server/contract/tabs';
import type { Server } from '../server';
import type { Jobs } from './jobs';

/** All that a job's result depends on. */
export interface Inputs {
  source: Source;
  choices: PanelChoices;
  settings: MixingOptions;
  lag: number;
}

const isAnalysis = (job: PanelJob): job is AnalysisName => job in analyses;

/** The groups of choices that can make a job fail. */
export const groupsOf = (job: PanelJob): Group[] => [isAnalysis(job) ? job : 'mixing', 'reading'];

/** Only the options that the job heeds, so that no other change runs it again. */
function paramsOf(job: PanelJob, { choices, settings, lag }: Inputs): { options: object; lag?: number } {
  if (isAnalysis(job)) return { options: questionOf(job, choices, settings).options };
  const mixing = questionOf('mixing', choices, settings).options as MixingOptions;
  if (job === 'overview') return { options: overviewOptions(mixing) };
  const subject = Object.entries(mixing).filter(
    ([key]) => key === 'columns' || key in preparationOptions || key in structureOptions,
  );
  return { options: Object.fromEntries(subject), lag };
}

/** Starts the job, unless its last run had the same inputs. */
export function ensureJob(jobs: Jobs, server: Server, job: PanelJob, inputs: Inputs): void {
  const { source } = inputs;
  const params = paramsOf(job, inputs);
  jobs.ensure(job, [source, params], ({ token, progress }) =>
    server.request(job, { ...params, source }, token, progress),
  );
}
