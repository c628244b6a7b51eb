import { setImmediate as turn } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { type JobContext, Jobs } from '../../../extension/panel/jobs';
import type { JobState } from '../../../server/contract/protocol';
import { UserError } from '../../../server/contract/user-error';

vi.mock('vscode', () => import('./fake-vscode'));

/** Jobs whose runs end when the test says so. */
function scripted() {
  const told: JobState[] = [];
  const runs: (JobContext & { answer(result: unknown): unknown; fail(error: Error): unknown })[] = [];
  const onIdle = vi.fn();
  const jobs = new Jobs((_, state) => told.push(state), onIdle);
  const ensure = (inputs: unknown, job: 'mixing' | 'fit' = 'mixing') =>
    jobs.ensure(
      job,
      inputs,
      (context) =>
        new Promise((resolve, reject) =>
          runs.push({
            ...context,
            answer: (result) => turn(resolve(result as never)),
            fail: (error) => turn(reject(error)),
          }),
        ),
    );
  return { jobs, told, runs, onIdle, ensure };
}

it('runs once for the same inputs', async () => {
  const { jobs, runs, ensure } = scripted();
  ensure(1);
  ensure(1);
  await runs[0].answer('one');
  ensure(1);
  expect([runs.length, jobs.resultOf('mixing')]).toEqual([1, 'one']);
});

it('cancels an overtaken run, and tells nothing more of it', async () => {
  const { told, runs, ensure } = scripted();
  ensure(1);
  ensure(2);
  expect(runs.map(({ token }) => token.isCancellationRequested)).toEqual([true, false]);
  await runs[1].answer('new');
  runs[0].progress({ message: 'Late' });
  await runs[0].answer('old');
  expect(told.slice(2)).toEqual([{ result: 'new' }]);
});

it('keeps the last answer of a stopped job, but not as the current one', async () => {
  const { jobs, runs, ensure } = scripted();
  ensure(1);
  await runs[0].answer('one');
  ensure(2);
  jobs.stop();
  await runs[1].answer('two');
  ensure(2);
  expect(jobs.states()).toEqual([['mixing', { result: 'one', stopped: true }]]);
  expect([runs.length, jobs.resultOf('mixing'), jobs.busy]).toEqual([2, undefined, false]);
});

it('runs a failed job again only once that is allowed', async () => {
  const { jobs, told, runs, ensure } = scripted();
  ensure(1);
  await runs[0].fail(new UserError('No.', { options: ['bins'] }));
  expect(told.at(-1)).toEqual({ problem: { message: 'No.', options: ['bins'] } });
  jobs.allowAgain(({ stopped }) => Boolean(stopped));
  ensure(1);
  expect(runs).toHaveLength(1);
  jobs.allowAgain(({ problem }) => Boolean(problem));
  ensure(1);
  expect(runs).toHaveLength(2);
});

it('starts a dropped job afresh, and keeps one that had ended', async () => {
  const { jobs, runs, ensure } = scripted();
  ensure(1, 'mixing');
  ensure(1, 'fit');
  await runs[0].answer('kept');
  jobs.drop(() => true);
  ensure(1, 'mixing');
  ensure(1, 'fit');
  expect(runs.map(({ token }) => token.isCancellationRequested)).toEqual([false, true, false]);
});

it('is idle only once the last job has ended, whatever it showed meanwhile', async () => {
  const { runs, onIdle, ensure } = scripted();
  ensure(1, 'mixing');
  ensure(1, 'fit');
  runs[1].progress({ message: 'On', partial: 'half' as never });
  await runs[0].answer('one');
  expect(onIdle).not.toHaveBeenCalled();
  await runs[1].answer('whole');
  expect(onIdle).toHaveBeenCalledOnce();
});
