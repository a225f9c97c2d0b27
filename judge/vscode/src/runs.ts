// Test runs. Each cancels the one before on the same problem, whose source is likely out of date.

import * as vscode from 'vscode';
import type { Problem } from './problem';
import type { Problems } from './problems';
import { Report } from './report';
import type { Results } from './results';
import { saveOpenFiles } from './saving';
import { setting } from './settings';
import type { Underlines } from './underlines';

export interface Run {
  cancellation: vscode.CancellationToken;
  cancel: () => void;
  reportOn: (problem: Problem) => Report;
}

type Work<T> = (run: Run) => Promise<T>;

interface Underway {
  problems: Problem[];
  cancellation: vscode.CancellationTokenSource;
  ended: Promise<unknown>;
}

export class Runs {
  private readonly underway = new Set<Underway>();

  /** The problems whose cases have been unfolded once. The user may have folded them since. */
  private readonly unfolded = new WeakSet<Problem>();

  constructor(
    private readonly tests: vscode.TestController,
    private readonly problems: Problems,
    private readonly results: Results,
    private readonly underlines: Underlines,
  ) {}

  /** For a command. */
  async inView<T>(problem: Problem, name: string, work: Work<T>): Promise<T> {
    await saveOpenFiles();
    this.problems.turnTo(problem);
    await this.unfoldOnce(problem);
    await this.results.open();
    return this.start(requestFor(problem, !setting('resultsBeside')), name, work);
  }

  /** It saves no file, and opens nothing. */
  inTheBackground<T>(problem: Problem, work: Work<T>): Promise<T> {
    return this.start(requestFor(problem, false), problem.name, work);
  }

  /** For a button of the Testing view, which saves the files and opens its panel itself. */
  forRequest<T>(request: vscode.TestRunRequest, name: string, work: Work<T>): Promise<T> {
    const first = request.include?.[0];
    this.problems.turnTo(first && this.problems.owningItem(first));
    return this.start(request, name, work);
  }

  /** That takes the focus for a moment, so it is done at a command, and never at a run's end. */
  private async unfoldOnce(problem: Problem): Promise<void> {
    const [first] = problem.item.children;
    if (first && !this.unfolded.has(problem)) {
      this.unfolded.add(problem);
      await vscode.commands.executeCommand('vscode.revealTestInExplorer', first[1]);
      await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
    }
  }

  private async start<T>(request: vscode.TestRunRequest, name: string, work: Work<T>): Promise<T> {
    const problems =
      request.include?.flatMap((it) => this.problems.owningItem(it) ?? []) ?? this.problems.all();
    const rivals = [...this.underway].filter((run) =>
      run.problems.some((it) => problems.includes(it)),
    );
    for (const rival of rivals) {
      rival.cancellation.cancel();
    }
    const cancellation = new vscode.CancellationTokenSource();
    const result = Promise.allSettled(rivals.map((it) => it.ended)).then(() =>
      this.perform(request, name, cancellation, work),
    );
    const run = { problems, cancellation, ended: result };
    this.underway.add(run);
    try {
      return await result;
    } finally {
      this.underway.delete(run);
    }
  }

  private async perform<T>(
    request: vscode.TestRunRequest,
    name: string,
    cancellation: vscode.CancellationTokenSource,
    work: Work<T>,
  ): Promise<T> {
    // It is not kept for a later window, by when the source may have changed.
    const run = this.tests.createTestRun(request, name, false);
    const cancel = (): void => {
      cancellation.cancel();
    };
    run.token.onCancellationRequested(cancel);
    const reportOn = (problem: Problem): Report => {
      problem.isEdited = vscode.workspace.textDocuments.some(
        (it) => it.isDirty && it.fileName === problem.solution,
      );
      return new Report(run, problem, this.underlines, () => {
        this.results.redraw();
      });
    };
    try {
      return await work({ cancellation: cancellation.token, cancel, reportOn });
    } finally {
      run.end();
    }
  }
}

function requestFor(problem: Problem, opensThePanel: boolean): vscode.TestRunRequest {
  return new vscode.TestRunRequest([problem.item], undefined, undefined, false, !opensThePanel);
}
