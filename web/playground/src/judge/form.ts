// The problem, the language and the solution. All three survive a reload.

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { basics, textOfFile } from "../editing";
import { complain } from "../notice";
import * as saved from "../saved";
import { core } from "./core";
import { type Choice, guessLanguage, isChoice, LANGUAGES } from "./languages";

export interface FormEvents {
  choose(): void;
  edit(): void;
  submit(): void;
}

const SOLUTION = "judge/solution";
/** Stored once the user has picked a language, which no guess then overrides. */
const HAS_CHOSEN = "judge/has-chosen-language";

function menu(key: string, name: string, options: [string, string][]): HTMLSelectElement {
  const made = html("select", { "aria-label": name, name: key });
  made.append(...options.map(([value, text]) => new Option(text, value)));
  return made;
}

export class Form {
  readonly editor = html("div", { class: "editor card" });
  readonly controls: HTMLElement[];
  private readonly view: EditorView;
  private readonly problems = menu("problem", say("Problem"), [
    ["18500", say("18500 · Minerals 2")],
    ["2933", say("2933 · Minerals")],
    ["21610", say("21610 · Rain")],
  ]);
  private readonly languages = menu(
    "language",
    say("Language"),
    Object.entries(LANGUAGES).map(([value, { name }]) => [value, name]),
  );

  private hasChosen = saved.recall(HAS_CHOSEN) !== undefined;

  constructor(private readonly events: FormEvents) {
    this.languages.value = "cpp";
    for (const select of [this.problems, this.languages]) {
      const value = saved.recall(`judge/${select.name}`);
      const kept = Array.from(select.options).find((option) => option.value === value);
      if (kept) kept.selected = true;
      select.addEventListener("change", () => this.keepChoices());
    }
    this.languages.addEventListener("change", () => {
      this.hasChosen = true;
      saved.keep(HAS_CHOSEN, "yes");
    });
    const picker = html("input", { type: "file", hidden: "" });
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.open(picker.files[0]);
      picker.value = "";
    });
    const open = button({}, say("Open a file"), () => picker.click());
    this.controls = [this.problems, this.languages, open, picker];

    const extensions = basics({
      name: say("Solution"),
      hint: say("Paste your solution here, or drop its file."),
      change: (isWhole) => this.changed(isWhole),
      run: events.submit,
      drop: (file) => void this.open(file),
    });
    const state = EditorState.create({ doc: saved.recall(SOLUTION) ?? "", extensions });
    this.view = new EditorView({ parent: this.editor, state });
  }

  get problem(): number {
    return Number(this.problems.value);
  }

  get language(): Choice {
    return isChoice(this.languages.value) ? this.languages.value : "cpp";
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Code from a web page is often indented with spaces that no compiler takes. */
  async mendSpaces(): Promise<void> {
    const { text, language } = this;
    const mended = await core.call("withPlainSpaces", text);
    if (mended !== text && text === this.text) this.fill(mended, language);
  }

  showLine(number: number): void {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(number, doc.lines));
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.view.focus();
  }

  focusLanguage(): void {
    this.languages.focus();
  }

  setLanguage(language: string | undefined): void {
    if (!isChoice(language) || language === this.language) return;
    this.languages.value = language;
    this.keepChoices();
  }

  private keepChoices(): void {
    this.save();
    this.events.choose();
  }

  /** All three together, so that another tab's choices are never mixed with this one's code. */
  private save(): void {
    for (const { name, value } of [this.problems, this.languages])
      saved.keep(`judge/${name}`, value);
    if (!saved.keep(SOLUTION, this.text)) {
      complain(say("The browser would not save your solution, so it will not survive a reload."));
    }
  }

  private changed(isWhole: boolean): void {
    this.save();
    this.events.edit();
    if (isWhole && !this.hasChosen) this.setLanguage(guessLanguage(this.text));
  }

  private fill(text: string, language: string | undefined): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    this.setLanguage(language);
  }

  private async open(file: File): Promise<void> {
    const text = await textOfFile(file, (bytes) => core.call("decode", bytes));
    if (text !== undefined) this.fill(text, await core.call("languageOf", file.name));
  }
}
