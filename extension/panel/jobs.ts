import * as vscode from 'vscode';
import type { PanelJob, PanelResults, Progress, ToPanel } from '../../server/contract/protocol';
import type { Problem } from '../../server/contract/reports/notes';

import { UserError } from '../../server/contract/user-error';

export interface JobContext<R> {
  token: vscode.CancellationToken;
  progress(progress: Progress): void;
  /** Shows a result that is not yet complete. */
  partial(result: R): void;
}

interface Run {
  key: string;
  stop: vscode.CancellationTokenSource;
  active: boolean;
  /** What a panel that comes back must be told again. */
  result?: ToPanel;
  status?: ToPanel;
}

/** JSON-RPC's codes for a connection that is gone. */
const CONNECTION_LOST = [-32099, -32097, -32096];

export function problemOf(error: unknown): Problem {
  if (error instanceof UserError) return error.toProblem();
  const { data, code, message } = error as { data?: Problem; code?: number; message: string };
  if (data?.message) return data;
  if (CONNECTION_LOST.includes(code!))
    return { message: 'The MixLens server stopped, perhaps for lack of memory. Try again to restart it.' };
  return { message: `MixLens failed: ${message.split('\n')[0]} "MixLens: Show Log" has the details.` };
}

/** At most one run of each job. A newer run cancels the older, whose result is then never shown. */
export class Jobs {
  private readonly runs = new Map<PanelJob, Run>();

  constructor(
    private readonly post: (message: ToPanel) => void,
    private readonly onIdle: () => void,
  ) {}

  get busy(): boolean {
    return [...this.runs.values()].some(({ active }) => active);
  }

  resultOf<J extends PanelJob>(job: J): PanelResults[J] | undefined {
    const { result } = this.runs.get(job) ?? {};
    return result?.type === 'result' ? (result.result as PanelResults[J]) : undefined;
  }

  /** Starts the job, unless its last run had the same inputs. */
  ensure<J extends PanelJob>(
    job: J,
    inputs: unknown,
    work: (context: JobContext<PanelResults[J]>) => Promise<PanelResults[J]>,
  ): void {
    const key = JSON.stringify(inputs);
    if (this.runs.get(job)?.key === key) return;
    this.runs.get(job)?.stop.cancel();
    const run: Run = { key, stop: new vscode.CancellationTokenSource(), active: true };
    this.runs.set(job, run);
    const tell = (slot: 'result' | 'status', message: ToPanel): void => {
      if (run.stop.token.isCancellationRequested || !run.active) return;
      run.status = undefined;
      this.post((run[slot] = message));
    };
    const progress = (value: Progress): void => tell('status', { type: 'progress', job, ...value });
    const show = (result: PanelResults[J]): void =>
      tell('result', { type: 'result', job, result } as ToPanel);
    progress({ message: 'Working' });
    void work({ token: run.stop.token, progress, partial: show })
      .then(show, (error) => tell('status', { type: 'problem', job, problem: problemOf(error) }))
      .then(() => {
        run.active = false;
        if (!this.busy) this.onIdle();
      });
  }

  /** Stops the jobs that pass the test. With a reason they stay stopped until their inputs change; without, they are forgotten. */
  cancel(which: (job: PanelJob) => boolean, reason?: string): void {
    for (const [job, run] of this.runs) {
      if (!run.active || !which(job)) continue;
      run.stop.cancel();
      run.active = false;
      if (reason) this.post((run.status = { type: 'problem', job, problem: { message: reason } }));
      else this.runs.delete(job);
    }
  }

  replay(): void {
    for (const { result, status } of this.runs.values())
      for (const message of [result, status]) if (message) this.post(message);
  }
}
