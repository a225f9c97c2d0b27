// The problems that the window knows, and which of them the user is at.

import { existsSync } from 'node:fs';
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Judge } from './judge';
import { Refusal } from './notify';
import { CASE_SCHEME, Problem, RESULTS, type Standing, TEXTS_SCHEME, addressIn } from './problem';
import { forLabel } from './text';

export class Problems {
  private readonly bySolution = new Map<string, Problem>();
  private readonly searched = new Set<string>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** The one that was last judged or looked at. */
  current: Problem | undefined;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly judge: Judge,
    private readonly tests: vscode.TestController,
  ) {}

  all(): Problem[] {
    return [...this.bySolution.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Asks the judge about `solution` anew. */
  async load(solution: string): Promise<Problem> {
    const folder = path.dirname(solution);
    const reply = await this.judge.demand({ words: ['run', '--list', solution], folder });
    const problem = this.add(solution);
    for (const start of reply.events.filter((it) => it.event === 'start')) {
      problem.learn(start, folder);
    }
    this.markStub(problem, reply.summary.stub ?? false);
    return problem;
  }

  async get(solution: string): Promise<Problem> {
    return this.bySolution.get(solution) ?? this.load(solution);
  }

  /** Adds the problem that `folder` is, or those that it holds. Most folders have none. */
  async search(folder: string): Promise<void> {
    this.searched.add(folder);
    const { events } = await this.judge.call({ words: ['run', '--list'], folder });
    const summaries = events.filter((it) => it.event === 'summary');
    for (const start of events.filter((it) => it.event === 'start')) {
      if (start.cases.length === 0 && start.settings === undefined) {
        continue;
      }
      const problem = this.add(path.resolve(folder, start.solution));
      problem.learn(start, folder);
      this.markStub(
        problem,
        summaries.some((it) => it.solution === start.solution && it.stub),
      );
    }
  }

  async searchOnce(folder: string): Promise<void> {
    if (!this.searched.has(folder)) {
      await this.search(folder);
    }
  }

  /** Problems that lie deeper in the workspace are found when one of their files is opened. */
  async refresh(): Promise<void> {
    for (const problem of this.all().filter((it) => !existsSync(it.solution))) {
      this.remove(problem);
    }
    this.searched.clear();
    for (const root of vscode.workspace.workspaceFolders ?? []) {
      await this.search(root.uri.fsPath);
    }
  }

  /** The problem that `uri` is the solution or a part of, if that is known. */
  owning(uri: vscode.Uri): Problem | undefined {
    if (uri.scheme === CASE_SCHEME || uri.scheme === TEXTS_SCHEME) {
      return this.bySolution.get(addressIn(uri).solution);
    }
    if (uri.scheme === RESULTS.scheme) {
      return this.current;
    }
    if (uri.scheme !== 'file') {
      return undefined;
    }
    const candidates = [...(this.current ? [this.current] : []), ...this.all()];
    return this.bySolution.get(uri.fsPath) ?? candidates.find((it) => it.dependsOn(uri.fsPath));
  }

  owningItem(item: vscode.TestItem): Problem | undefined {
    const uri = (item.parent ?? item).uri;
    return uri && this.owning(uri);
  }

  /** The one in the active editor, if it is known. */
  inView(): Problem | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri;
    return uri && this.owning(uri);
  }

  /** The problem that a command means, by what it was invoked on or else by the active editor. */
  async meant(target: unknown): Promise<Problem> {
    if (target instanceof Problem) {
      return target;
    }
    const uri = uriOf(target) ?? vscode.window.activeTextEditor?.document.uri;
    const known = uri && this.owning(uri);
    if (known) {
      return known;
    }
    if (uri?.scheme === 'file') {
      return this.load(uri.fsPath);
    }
    if (uri?.scheme === 'untitled') {
      throw new Refusal('Save the file first, so that the judge can find its cases.');
    }
    if (!this.current) {
      throw new Refusal('Open a solution first.');
    }
    return this.current;
  }

  show(problem: Problem, outcome: Standing): void {
    problem.outcome = outcome;
    problem.item.description = forLabel(problem.standing.text);
    if (problem.isEdited) {
      this.tests.invalidateTestResults(problem.item);
    }
    this.changed.fire();
  }

  noteEdit(problem: Problem): void {
    if (!problem.isEdited) {
      problem.isEdited = true;
      this.show(problem, problem.outcome);
    }
  }

  turnTo(problem: Problem | undefined): void {
    this.current = problem ?? this.current;
    this.changed.fire();
  }

  private markStub(problem: Problem, isStub: boolean): void {
    problem.isStub = isStub;
    if (problem.outcome.tone === 'plain') {
      problem.item.description = isStub ? 'not started' : '';
    }
    this.changed.fire();
  }

  private add(solution: string): Problem {
    const problem =
      this.bySolution.get(solution) ?? new Problem(this.tests, solution, this.nameFor(solution));
    this.bySolution.set(solution, problem);
    this.tests.items.add(problem.item);
    return problem;
  }

  /** The view is narrow, and a name such as `solution.cpp` says nothing. */
  private nameFor(solution: string): string {
    const folder = path.basename(path.dirname(solution));
    const isUnnamed = /^(solution|main)$/i.test(path.parse(solution).name);
    const isTaken = this.all().some((it) => it.name === folder);
    return isUnnamed && !isTaken ? folder : vscode.workspace.asRelativePath(solution);
  }

  private remove(problem: Problem): void {
    this.bySolution.delete(problem.solution);
    this.tests.items.delete(problem.item.id);
    this.changed.fire();
  }
}

/** A button of an editor gives a URI, and one of the Testing view an item. */
function uriOf(target: unknown): vscode.Uri | undefined {
  return target instanceof vscode.Uri ? target : (target as vscode.TestItem | undefined)?.uri;
}
