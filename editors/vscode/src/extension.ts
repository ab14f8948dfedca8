import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const PATH_SETTING = "dripstone.path";

let client: LanguageClient | undefined;
// Starts and stops take turns, so that there are never two servers.
let turn = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("dripstone", { log: true });
  // Scripts and judge inputs that are included may change outside the editor.
  const included = workspace.createFileSystemWatcher("**/*.{drip,in,txt}");

  async function start(): Promise<void> {
    // The server runs the scripts that it is shown.
    if (!workspace.isTrusted) return;
    const command = configuredCommand();
    const problem = await probe(command);
    if (problem !== undefined) {
      log.error(problem);
      void offerSetting(problem);
      return;
    }
    client = new LanguageClient(
      "dripstone",
      "dripstone",
      // Standard input and output are the default. Naming them would add `--stdio`.
      { command, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "drip" })),
        outputChannel: log,
        synchronize: { fileEvents: included },
      },
    );
    await client.start();
  }

  function restart(): Promise<void> {
    turn = turn
      .then(stop)
      .then(start)
      .catch((error: unknown) => log.error(String(error)));
    return turn;
  }

  context.subscriptions.push(
    log,
    included,
    commands.registerCommand("dripstone.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) void restart();
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return turn.then(stop);
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // This fails if the server has crashed or hangs, which must not keep a new one from starting.
  await old?.dispose().catch(() => undefined);
}

function configuredCommand(): string {
  const path = workspace.getConfiguration().get<string>(PATH_SETTING)?.trim() || "dripstone";
  return path.replace(/^~(?=[/\\])/, homedir);
}

/** Says why `command` cannot be the server, if it cannot. */
function probe(command: string): Promise<string | undefined> {
  const cwd = workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file")?.uri.fsPath;
  return new Promise((resolve) => {
    execFile(command, ["lsp", "--help"], { cwd, timeout: 10_000 }, (error) => {
      if (error === null) {
        resolve(undefined);
      } else if (error.code === "ENOENT") {
        resolve(`Cannot find "${command}". Install dripstone, or set ${PATH_SETTING} to its path.`);
      } else if (typeof error.code === "string") {
        resolve(`Cannot run "${command}" (${error.code}). Check ${PATH_SETTING}.`);
      } else {
        resolve(`"${command} lsp --help" failed. Update dripstone, or check ${PATH_SETTING}.`);
      }
    });
  });
}

async function offerSetting(problem: string): Promise<void> {
  if (await window.showErrorMessage(problem, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
