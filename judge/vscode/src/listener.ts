// Keeps `judge listen` running while the user wants it, and says so in the status bar.

import * as vscode from 'vscode';
import type { JudgeEvent } from './events';
import { type Importing, workspaceFolder } from './importing';
import { type Judge, sentence } from './judge';
import { Refusal, inform, openSetting } from './notify';
import { languageFlags, setting } from './settings';

/** Whether it listened when this workspace was last open. */
const IS_WANTED = 'listens';

export class Listener implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    'listening',
    vscode.StatusBarAlignment.Left,
  );
  private cancellation: vscode.CancellationTokenSource | undefined;
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly judge: Judge,
    private readonly importing: Importing,
    private readonly memory: vscode.Memento,
  ) {
    this.item.name = 'Judge: Listening';
    this.item.command = 'judge.listen';
    this.item.tooltip = 'A click in the browser makes the problem here. Click to stop.';
  }

  async toggle(): Promise<void> {
    const isWanted = this.cancellation === undefined;
    await this.memory.update(IS_WANTED, isWanted);
    await this.restart(offerBookmark);
  }

  /** With today's settings, if it is wanted. It returns when listening ends. */
  async restart(onListening?: (port: number) => void): Promise<void> {
    this.cancellation?.cancel();
    this.cancellation = undefined;
    if (!this.memory.get<boolean>(IS_WANTED)) {
      return;
    }
    const cancellation = new vscode.CancellationTokenSource();
    this.cancellation = cancellation;
    // The port is free only once the judge before has ended.
    const listening = this.ended.then(() => this.listen(cancellation.token, onListening));
    this.ended = listening.catch(() => undefined);
    try {
      await listening;
    } catch (error) {
      // Or every later window would complain again.
      if (this.cancellation === cancellation) {
        await this.memory.update(IS_WANTED, false);
      }
      throw error;
    } finally {
      this.item.hide();
      if (this.cancellation === cancellation) {
        this.cancellation = undefined;
      }
    }
  }

  private async listen(
    cancellation: vscode.CancellationToken,
    onListening?: (port: number) => void,
  ): Promise<void> {
    const folder = workspaceFolder();
    const onEvent = (event: JudgeEvent): void => {
      if (event.event === 'progress' && event.port !== undefined) {
        this.item.text = `$(radio-tower) Listening on ${event.port}`;
        this.item.show();
        onListening?.(event.port);
      }
      this.importing.show(event, folder);
    };
    const flags = [`--port=${setting('port')}`, ...languageFlags()];
    const { summary } = await this.judge.call({
      words: ['listen', ...flags],
      folder,
      cancellation,
      onEvent,
    });
    if (summary.error !== undefined) {
      const changePort = async (): Promise<void> => {
        // It then listens as soon as the setting changes.
        await this.memory.update(IS_WANTED, true);
        await openSetting('port')();
      };
      throw new Refusal(sentence(summary.error), { 'Change the Port': changePort });
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}

function offerBookmark(port: number): void {
  const page = vscode.Uri.parse(`http://127.0.0.1:${port}`);
  inform("On a problem's page, click the judge's bookmark, or Competitive Companion's plus.", {
    'Get the Bookmark': () => vscode.env.openExternal(page),
  });
}
