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
  readonly reset = button({}, say("Reset"), () => this.editor.replace(this.script.original));
  readonly remove = button({}, say("Delete"), () => this.delete());
  readonly share = button({}, say("Share"), () => this.copyLink().catch(explain));
  private script = library.lastOpened();
  private wasKept = true;

  constructor(
    private readonly editor: Editor,
    private readonly onOpen: () => void,
  ) {
    this.menu.addEventListener("change", () => this.choose(this.menu.value));
    addEventListener("hashchange", () => void this.followLink());
    // Two tabs on one script would otherwise overwrite each other's work.
    whenAnotherTabWrites((key) => {
      if (library.isStoredAt(this.script, key)) this.open(this.script);
      else this.describe();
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
    if (this.wasKept && !isKept) {
      complain(say("The browser would not save this script. Copy its text before you leave."));
    }
    this.wasKept = isKept;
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
    // After a reload, a link that was just made is still the user's own script.
    const isOpen = this.script.kind !== "template" && text === library.textOf(this.script);
    this.open(isOpen ? this.script : library.template("link", say("Shared script"), text));
    return true;
  }

  private async copyLink(): Promise<void> {
    history.replaceState(null, "", await fragmentFor(this.editor.text));
    try {
      await navigator.clipboard.writeText(location.href);
      mention(say("The link is copied. It holds the whole script."));
    } catch {
      mention(say("The link is in the address bar. It holds the whole script."));
    }
  }
}
