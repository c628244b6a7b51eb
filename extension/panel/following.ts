import type * as vscode from 'vscode';
import type { PanelContext } from '../../server/contract/protocol';
import { watchFiles } from './watch';

/** Which state of its files a panel shows, and whether they have moved on since. */
export class Following {
  /** Counts the states that were taken up. */
  revision = 0;
  paused = false;
  private behind = false;
  /** Set from the first key, while `behind` waits for a pause in the typing. */
  private touched = false;
  private everChanged = false;
  private watcher?: vscode.Disposable;

  constructor(private readonly changed: () => void) {}

  get status(): PanelContext['changes'] {
    if (!this.everChanged) return null;
    return this.paused ? 'paused' : 'followed';
  }

  /** Whether there is a change that should be taken up. */
  get due(): boolean {
    return this.behind && !this.paused;
  }

  /** Whether a command that is given now would otherwise get rows that are out of date. */
  get stale(): boolean {
    return this.touched && !this.paused;
  }

  watch(uris: vscode.Uri[]): void {
    this.watcher?.dispose();
    this.watcher = watchFiles(
      uris,
      () => {
        this.touched = true;
      },
      () => {
        this.behind = this.touched;
        this.everChanged = true;
        this.changed();
      },
    );
  }

  /** Takes up the files as they are now, and goes on following them. */
  advance(): void {
    this.revision++;
    this.behind = false;
    this.touched = false;
    this.paused = false;
  }

  dispose(): void {
    this.watcher?.dispose();
  }
}
