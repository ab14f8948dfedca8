// The open script: its menu, its lesson, saving it and sharing it.

import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { complain, mention } from "../../notice";
import { whenAnotherTabWrites } from "../../saved";
import type { Editor } from "../editor/editor";
import { lessonCard } from "./lesson";
import * as library from "./library";
import { fragmentFor, isLink, LinkError, scriptIn } from "./link";

function group(label: string, scripts: library.Script[]): HTMLElement[] {
  const options = scripts.map(({ key, name }) => html("option", { value: key }, name));
  return options.length > 0 ? [html("optgroup", { label }, ...options)] : [];
}

function dropLink(): void {
  if (isLink(location.hash)) history.replaceState(null, "", location.pathname + location.search);
}

function explain(error: unknown): void {
  if (!(error instanceof LinkError)) throw error;
  complain(error.message);
}

export class Shelf {
  readonly menu = html("select", { "aria-label": say("Open a script") });
  readonly lesson = html("section", { class: "lesson card", "aria-label": say("Lesson") });
  readonly reset = button({}, say("Reset"), () => this.restore());
  readonly remove = button({}, say("Delete"), () => this.delete());
  readonly share = button({}, say("Share"), () => this.copyLink().catch(explain));
  private script = library.lastOpened();
  private unsavedNotice: HTMLElement | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly onOpen: () => void,
  ) {
    this.menu.addEventListener("change", () => this.choose(this.menu.value));
    addEventListener("hashchange", () => void this.followLink());
    whenAnotherTabWrites(() => this.followStorage());
    addEventListener("beforeunload", (event) => {
      if (library.hasUnsavedWork()) event.preventDefault();
    });
  }

  get title(): string {
    return this.script.name;
  }

  async start(): Promise<void> {
    if (!(await this.followLink())) this.open(this.script);
  }

  /** Opens a new script of the user's own. */
  add(text: string): void {
    this.open(library.template("new", "", text));
    this.save();
  }

  save(): void {
    const { script, isKept } = library.store(this.script, this.editor.text);
    if (isKept) {
      this.unsavedNotice?.remove();
    } else if (!this.unsavedNotice?.isConnected) {
      this.unsavedNotice = complain(
        say("The browser would not save this script. Copy its text before you leave."),
      );
    }
    this.script = script;
    library.noteOpened(script);
    dropLink();
    this.describe();
  }

  private choose(key: string): void {
    const script = library.find(key);
    if (!script) return;
    dropLink();
    this.open(script);
  }

  private open(script: library.Script): void {
    this.script = script;
    library.noteOpened(script);
    this.editor.open(library.textOf(script));
    const hadFocus = this.lesson.contains(document.activeElement);
    this.lesson.replaceChildren(...lessonCard(script.key, (key) => this.choose(key)));
    if (hadFocus) this.lesson.querySelector<HTMLElement>(".primary")?.focus();
    this.describe();
    this.onOpen();
  }

  private describe(): void {
    const { key, kind, original } = this.script;
    this.menu.replaceChildren(
      ...group(say("Your scripts"), library.ownScripts()),
      ...group(say("New"), library.templates()),
      ...group(say("Tour"), library.tourScripts()),
      ...group(say("Examples"), library.exampleScripts()),
    );
    this.menu.value = key;
    if (this.menu.value !== key) {
      this.menu.prepend(html("option", { value: key, selected: "" }, this.script.name));
    }
    this.reset.hidden = kind !== "built-in" || this.editor.text === original;
    this.remove.hidden = kind !== "own";
  }

  /** Two tabs on one script would otherwise overwrite each other's work. */
  private followStorage(): void {
    const { key, kind, name } = this.script;
    const stored = library.find(key);
    if (kind === "own" && !stored) {
      this.script = library.template("deleted", name, this.editor.text);
      complain(
        say("“{name}” was deleted in another tab. Change it here to save it again.", { name }),
      );
    } else if (kind !== "template" && stored) {
      this.script = stored;
      this.editor.replace(library.textOf(stored));
    }
    this.describe();
  }

  private restore(): void {
    const { name, original } = this.script;
    if (!confirm(say("Reset “{name}”? Its original text will replace yours.", { name }))) return;
    // The button is about to hide.
    this.menu.focus();
    this.editor.replace(original);
  }

  private delete(): void {
    const name = this.script.name;
    if (!confirm(say("Delete “{name}”? This cannot be undone.", { name }))) return;
    library.forget(this.script);
    this.open(library.ownScripts()[0] ?? library.lastOpened());
  }

  /** Returns whether there was a script in the address. */
  private async followLink(): Promise<boolean> {
    if (!isLink(location.hash)) return false;
    const text = await scriptIn(location.hash).catch(explain);
    if (text === undefined) return false;
    // In the tab that made the link, a reload stays on the script that was shared.
    const shared = library.find(history.state?.sharedKey);
    const isOurs = shared && text === library.textOf(shared);
    this.open(isOurs ? shared : library.template("link", say("Shared script"), text));
    return true;
  }

  private async copyLink(): Promise<void> {
    const state = { sharedKey: this.script.key };
    history.replaceState(state, "", await fragmentFor(this.editor.text));
    try {
      await navigator.clipboard.writeText(location.href);
      mention(say("The link is copied. It holds the whole script."));
    } catch {
      mention(say("The link is in the address bar. It holds the whole script."));
    }
  }
}
