// Judges solutions on their stored cases, and copies one that passes.

import * as vscode from 'vscode';
import type { JudgeEvent, Summary } from './events';
import { type Call, type Judge, sentence } from './judge';
import { type Actions, command, complain, inform, reportingErrors, warn } from './notify';
import { type Problem, type Standing, caseNameOf } from './problem';
import type { Problems } from './problems';
import { type Run, type Runs } from './runs';

export const DEBUG_CHECKS = ['--debug', '--local'];

export class Judging {
  constructor(
    private readonly judge: Judge,
    private readonly problems: Problems,
    private readonly runs: Runs,
  ) {}

  addProfiles(tests: vscode.TestController): void {
    const profiles = { Judge: [], 'Judge with Debug Checks': DEBUG_CHECKS };
    for (const [label, flags] of Object.entries(profiles)) {
      const handle = (request: vscode.TestRunRequest): Promise<void> =>
        reportingErrors(() =>
          this.runs.forRequest(request, label, (run) => this.judgeRequested(request, run, flags)),
        );
      tests.createRunProfile(label, vscode.TestRunProfileKind.Run, handle, flags.length === 0);
    }
  }

  async judgeNow(problem: Problem, flags: string[] = []): Promise<void> {
    const summary = await this.runs.inView(problem, problem.name, (run) =>
      this.judgeAll(problem, run, ['run', ...flags]),
    );
    offerWhatIsMissing(problem, summary);
  }

  async judgeInTheBackground(problem: Problem): Promise<void> {
    await this.runs.inTheBackground(problem, (run) => this.judgeAll(problem, run, ['run']));
  }

  async copyForSubmission(problem: Problem, flags: string[] = []): Promise<void> {
    const summary = await this.runs.inView(problem, `Submission of ${problem.name}`, (run) =>
      this.judgeAll(problem, run, ['paste', ...flags]),
    );
    const { tone, text } = problem.standing;
    if (summary.text !== undefined) {
      await vscode.env.clipboard.writeText(summary.text);
      const notify = tone === 'passed' ? inform : warn;
      notify([`Copied ${problem.name}: ${text}.`, ...(summary.notes ?? [])].join(' Note: '));
    } else if (!summary.interrupted) {
      const copyAnyway = (): Promise<void> => this.copyForSubmission(problem, ['--force']);
      const actions: Actions = flags.length === 0 ? { 'Copy Anyway': copyAnyway } : {};
      complain(`Nothing was copied. ${problem.name}: ${summary.error ?? text}`, actions);
    }
  }

  private async judgeRequested(
    request: vscode.TestRunRequest,
    run: Run,
    flags: string[],
  ): Promise<void> {
    if (!request.include) {
      await this.problems.refresh();
    }
    const items = request.include ?? this.problems.all().map((it) => it.item);
    for (const item of items.filter((it) => !request.exclude?.includes(it))) {
      const [problem, name] = [this.problems.owningItem(item), caseNameOf(item)];
      if (!problem || run.cancellation.isCancellationRequested) {
        continue;
      }
      if (name !== undefined) {
        await this.judgeSome(problem, run, ['run', ...flags, `--filter=${name}`]);
        // The verdict of one case says nothing of the others.
        this.problems.show(problem, { tone: 'plain', text: '' });
      } else if (
        request.include?.length === 1 ||
        !(await this.problems.load(problem.solution)).isStub
      ) {
        await this.judgeAll(problem, run, ['run', ...flags]);
      }
    }
  }

  private async judgeAll(problem: Problem, run: Run, words: Call['words']): Promise<Summary> {
    return this.judgeSome(problem, run, words, (event) => {
      if (event.event === 'start') {
        problem.learn(event, problem.folder);
      }
    });
  }

  private async judgeSome(
    problem: Problem,
    run: Run,
    words: Call['words'],
    listen?: Call['onEvent'],
  ): Promise<Summary> {
    const report = run.reportOn(problem);
    const onEvent = (event: JudgeEvent): void => {
      listen?.(event);
      report.show(event);
      if (event.event === 'start') {
        report.expect(event.cases.map((it) => it.name));
      } else if (event.event === 'case') {
        report.showCase(event);
      } else if (event.event === 'progress') {
        this.problems.show(problem, { tone: 'busy', text: event.message });
      }
    };
    let standing: Standing = { tone: 'plain', text: '' };
    try {
      const { folder, solution } = problem;
      const { cancellation } = run;
      const { summary } = await this.judge.call({
        words: [...words, solution],
        folder,
        cancellation,
        onEvent,
      });
      standing = report.conclude(summary, standingAfter);
      return summary;
    } finally {
      this.problems.show(problem, standing);
    }
  }
}

function standingAfter({ verdict, passed = 0, total = 0, unverified = 0 }: Summary): Standing {
  const unchecked = unverified > 0 ? `, ${unverified} unchecked` : '';
  const counts = `${passed - unverified} of ${total} passed${unchecked}`;
  if (verdict !== 'AC') {
    return { tone: 'failed', text: `${verdict ?? ''}  ${counts}` };
  }
  const provesLittle = unverified === total;
  return provesLittle
    ? { tone: 'doubtful', text: `AC?  ${counts}` }
    : { tone: 'passed', text: `AC  ${counts}` };
}

/** The judge's messages name its commands, and these buttons stand for them. */
function offerWhatIsMissing(problem: Problem, { error, verdict }: Summary): void {
  const writeHelpers = { 'Write Helpers': command('judge.helpers', problem) };
  const { needs_helpers: needsHelpers, cases } = problem.facts ?? {};
  if (error !== undefined && cases?.length === 0 && !needsHelpers) {
    inform(`${problem.name} has no cases yet.`, {
      'Add a Case': command('judge.addCase', problem),
    });
  } else if (error !== undefined) {
    complain(sentence(error), needsHelpers ? writeHelpers : {});
  } else if (verdict === 'WA' && needsHelpers) {
    warn(
      'This problem may have several right answers, so a different one need not be wrong. ' +
        'A short `check` function can tell.',
      writeHelpers,
    );
  }
}
