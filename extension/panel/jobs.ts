import * as vscode from 'vscode';
import type { JobState, PanelResults, Progress } from '../../server/contract/protocol';
import type { Problem } from '../../server/contract/reports/notes';
import type { PanelJob } from '../../server/contract/tabs';
import { UserError } from '../../server/contract/user-error';

export interface JobContext {
  token: vscode.CancellationToken;
  progress(progress: Progress): void;
}

interface Run {
  /** The inputs. Without them, the next `ensure` runs the job whatever they are. */
  key?: string;
  source: vscode.CancellationTokenSource;
  state: JobState;
}

/** JSON-RPC's codes for a connection that is gone. */
const CONNECTION_LOST = [-32099, -32097, -32096];

export function problemOf(error: unknown): Problem {
  if (error instanceof UserError) return error.toProblem();
  const { data, code, message } = error as { data?: Problem; code?: number; message: string };
  if (data?.message) return data;
  if (CONNECTION_LOST.includes(code!))
    return { message: 'The MixLens server stopped, perhaps for lack of memory. Try again to restart it.' };
  return { message: `MixLens failed: ${message.split('\n')[0]} "MixLens: Show the log" has the details.` };
}

/** At most one run of each job. A newer run cancels the older, whose result is then never shown. */
export class Jobs {
  private readonly runs = new Map<PanelJob, Run>();

  /** With `keepsResult` the state comes without its result, which is the one that was told before. */
  constructor(
    private readonly onChange: (job: PanelJob, state: JobState, keepsResult: boolean) => void,
    private readonly onIdle: () => void,
  ) {}

  get busy(): boolean {
    return this.states().some(([, { progress }]) => progress);
  }

  states(): [PanelJob, JobState][] {
    return [...this.runs].map(([job, { state }]) => [job, state]);
  }

  /** The answer to the job's latest inputs, once it is complete. */
  resultOf<J extends PanelJob>(job: J): PanelResults[J] | undefined {
    const { result, progress, stopped } = this.runs.get(job)?.state ?? {};
    return progress || stopped ? undefined : (result as PanelResults[J] | undefined);
  }

  /** Starts the job, unless its last run had the same inputs. */
  ensure<J extends PanelJob>(
    job: J,
    inputs: unknown,
    work: (context: JobContext) => Promise<PanelResults[J]>,
  ): void {
    const key = JSON.stringify(inputs);
    const last = this.runs.get(job);
    if (last?.key === key) return;
    last?.source.cancel();
    const run: Run = {
      key,
      source: new vscode.CancellationTokenSource(),
      state: { result: last?.state.result },
    };
    this.runs.set(job, run);
    const { token } = run.source;
    const isRunning = (): boolean => !token.isCancellationRequested && run.state.progress !== undefined;
    const finish = (state: JobState): void => {
      if (!isRunning()) return;
      this.replaceState(job, run, state);
      if (!this.busy) this.onIdle();
    };
    this.setStatus(job, run, { progress: { message: 'Working' } });
    const progress = ({ partial, ...status }: Progress): void => {
      if (!isRunning()) return;
      if (partial) this.replaceState(job, run, { progress: status, result: partial });
      else this.setStatus(job, run, { progress: status });
    };
    void work({ token, progress }).then(
      (result) => finish({ result }),
      (error) => finish({ problem: problemOf(error) }),
    );
  }

  /** Stops what is running, at the user's wish. It stays stopped until its inputs change or it is allowed again. */
  stop(): void {
    for (const [job, run] of this.runs) {
      if (!run.state.progress) continue;
      run.source.cancel();
      this.setStatus(job, run, { stopped: true });
    }
  }

  /** Stops the running jobs that are no longer wanted. They start afresh when they are. */
  drop(unwanted: (job: PanelJob) => boolean): void {
    for (const [job, run] of this.runs) {
      if (!run.state.progress || !unwanted(job)) continue;
      run.source.cancel();
      this.runs.set(job, { source: run.source, state: { result: run.state.result, stopped: true } });
    }
  }

  /** Lets the jobs in such a state run again with the same inputs. */
  allowAgain(test: (state: JobState) => boolean): void {
    for (const run of this.runs.values()) if (test(run.state)) run.key = undefined;
  }

  private setStatus(job: PanelJob, run: Run, status: JobState): void {
    run.state = { ...status, result: run.state.result };
    this.onChange(job, status, true);
  }

  private replaceState(job: PanelJob, run: Run, state: JobState): void {
    run.state = state;
    this.onChange(job, state, false);
  }
}
