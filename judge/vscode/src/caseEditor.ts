// Cases as plain documents. The judge reads and writes the files behind them.

import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import { type CaseText, blankCase, formatCase, parseCase } from './caseText';
import type { Judge, Reply } from './judge';
import { Refusal, warn } from './notify';
import { openDocument } from './open';
import { CASE_EXTENSION, type Problem, addressIn } from './problem';
import type { Problems } from './problems';
import type { References } from './references';
import { firstLine, forNotification } from './text';

/** The exit code of `judge add` for an input that breaks a rule. */
const BREAKS_A_RULE = 1;

export class CaseEditor implements vscode.FileSystemProvider {
  /** The text of each case that has never been saved, by its URI. */
  private readonly drafts = new Map<string, string>();
  /** How often cases were read again after a save. */
  private reloads = 0;
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();

  readonly onDidChangeFile = this.changed.event;

  constructor(
    private readonly judge: Judge,
    private readonly problems: Problems,
    private readonly references: References,
  ) {}

  async add(problem: Problem): Promise<void> {
    await this.problems.load(problem.solution);
    const isOpen = (uri: vscode.Uri): boolean =>
      vscode.workspace.textDocuments.some(
        (it) => it.isDirty && it.uri.toString() === uri.toString(),
      );
    let number = 1;
    while (problem.fileOfCase(`added/${number}`) || isOpen(problem.caseUri(`added/${number}`))) {
      number += 1;
    }
    const [uri, { parameters }] = [problem.caseUri(`added/${number}`), problem.facts ?? {}];
    this.drafts.set(uri.toString(), blankCase(parameters));
    const firstValue = new vscode.Position(0, parameters?.[0] ? `${parameters[0]} = `.length : 0);
    await openDocument(uri, {
      preview: false,
      selection: new vscode.Range(firstValue, firstValue),
    });
  }

  async remove(problem: Problem, name: string): Promise<void> {
    const file = problem.fileOfCase(name);
    if (!file?.endsWith(`${name}.json`)) {
      throw new Refusal(
        `${name} has no file of its own; remove it where it is, in ${file ?? 'its folder'}.`,
      );
    }
    const question = forNotification(`Delete the case ${name} for good?`);
    if (await vscode.window.showWarningMessage(question, { modal: true }, 'Delete')) {
      await rm(file);
      await this.problems.load(problem.solution);
    }
  }

  /** With the times of the real file, the editor notices when something else has changed it. */
  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    if (!uri.path.endsWith(CASE_EXTENSION)) {
      return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    }
    const { solution, name } = addressIn(uri);
    const file = (await this.problems.get(solution)).fileOfCase(name);
    const real = file === undefined ? undefined : await stat(file).catch(() => undefined);
    const mtime = (real?.mtimeMs ?? 0) + this.reloads;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: real?.size ?? 0 };
  }

  /** Shows a case as it was stored, with any answer that the reference gave. */
  reload(uri: vscode.Uri): void {
    // The editor reads a file again only if its time has changed.
    this.reloads += 1;
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const { solution, name } = addressIn(uri);
    if ((await this.problems.get(solution)).fileOfCase(name)) {
      // Something else has taken the name of a draft that was never saved.
      this.drafts.delete(uri.toString());
    }
    const draft = this.drafts.get(uri.toString());
    if (draft !== undefined) {
      return Buffer.from(draft);
    }
    const folder = path.dirname(solution);
    const { summary } = await this.judge.demand({ words: ['show', '--', name, solution], folder });
    const input = summary.arguments ?? summary.input ?? '';
    return Buffer.from(formatCase({ input, expected: summary.expected ?? undefined }));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const { solution, name } = addressIn(uri);
    const problem = await this.problems.get(solution);
    const text = parseCase(Buffer.from(content).toString());
    const replace = this.drafts.has(uri.toString()) ? [] : ['--replace'];

    let reply = await this.store(problem, name, text, replace);
    if (reply.exitCode === BREAKS_A_RULE) {
      await confirmBreach(reply);
      reply = await this.store(problem, name, text, [...replace, '--force']);
    }
    if (reply.exitCode !== 0) {
      // The path of a scratch file would only hide the reason.
      const reason = (reply.summary.error ?? 'interrupted').replace(/^.*?judge-case-\w+\//, '');
      throw new Refusal(forNotification(firstLine(reason)));
    }
    this.drafts.delete(uri.toString());
    await this.problems.load(solution);
  }

  /** A missing answer is taken from whatever can give one. */
  private async store(
    problem: Problem,
    name: string,
    text: CaseText,
    flags: string[],
  ): Promise<Reply> {
    const scratch = await mkdtemp(path.join(tmpdir(), 'judge-case-'));
    const [input, expected] = [path.join(scratch, 'input'), path.join(scratch, 'expected')];
    const add = (...more: string[]): Promise<Reply> =>
      this.judge.call({
        words: [
          'add',
          `--for=${problem.solution}`,
          `--input-file=${input}`,
          ...flags,
          ...more,
          '--',
          name,
        ],
        folder: problem.folder,
      });
    try {
      await writeFile(input, text.input);
      if (text.expected !== undefined) {
        await writeFile(expected, text.expected);
        return await add(`--expected-file=${expected}`);
      }
      const against = this.references.knownFlags(problem) ?? [];
      const answered = await add(...against);
      if (answered.summary.error === undefined) {
        return answered;
      }
      const unanswered = await add('--no-expected');
      const shouldHaveAnswered = against.length > 0 || !problem.facts?.needs_reference;
      if (unanswered.exitCode === 0 && shouldHaveAnswered) {
        warn(`${name} is saved without an answer: ${firstLine(answered.summary.error)}`);
      }
      return unanswered;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): [] {
    return [];
  }

  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** Throws unless the user wants the case anyway. */
async function confirmBreach({ events }: Reply): Promise<void> {
  const breach = events.find((it) => it.event === 'warning')?.message ?? '';
  const options = { modal: true, detail: breach };
  const question = 'The contest would not give this input.';
  if (!(await vscode.window.showWarningMessage(question, options, 'Save Anyway'))) {
    throw new Refusal(forNotification(breach));
  }
}
