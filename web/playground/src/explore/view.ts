// The Explore tab: a script, its output and its picture.

import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { textOfFile } from "../editing";
import { complain, mention } from "../notice";
import { terminalText } from "../terminal";
import { Editor } from "./editor/editor";
import { language } from "./language";
import { downloadMenu } from "./picture/download-menu";
import { type Aim, Picture } from "./picture/picture";
import { Runner } from "./runner";
import { Shelf } from "./scripts/shelf";

export async function exploreView(): Promise<HTMLElement> {
  const editor: Editor = new Editor({
    change(isWhole) {
      shelf.save();
      void run(isWhole ? "start" : "cursor");
    },
    run: () => void run("same"),
    move: () => picture.followCursor(),
    format: () => void format(),
    drop: (file) => void openFile(file),
  });
  const runner = new Runner(
    () => void run("same"),
    (recording) => picture.show(recording),
  );
  const shelf = new Shelf(editor, () => void run("start"));
  const downloads = downloadMenu(() => ({ text: editor.text, title: shelf.title }));
  const picture: Picture = new Picture(editor, () => void convert(), downloads.element);

  async function run(aim: Aim): Promise<void> {
    const { text } = editor;
    if (aim === "start") downloads.forgetSteps();
    picture.expect(aim);
    const outcome = await runner.run(text, aim === "same" ? "asked" : "unasked");
    if (text === editor.text) editor.showMarks(outcome?.marks ?? []);
  }

  async function format(): Promise<void> {
    const { text } = editor;
    const formatted = await language.call("format", text).catch(() => undefined);
    if (formatted === undefined)
      mention(say("Only a script with no syntax errors can be formatted."));
    else if (text === editor.text) editor.replace(formatted);
  }

  async function convert(): Promise<void> {
    const script = await language.call("toScript", editor.text);
    if ("value" in script) shelf.add(script.value);
    else complain(html("pre", { class: "terminal" }, terminalText(script.reports.trimEnd())));
  }

  async function openFile(file: File): Promise<void> {
    const text = await textOfFile(file, (bytes) => language.call("decode", bytes));
    if (text !== undefined) shelf.add(text);
  }

  const bar = html(
    "div",
    { class: "bar" },
    shelf.menu,
    editor.history.controls(),
    shelf.reset,
    shelf.remove,
    button({}, say("Format"), () => void format()),
    shelf.share,
    runner.button.element,
  );
  await shelf.start();
  const parts = [bar, shelf.lesson, editor.element, picture.element, runner.output.element];
  return html("div", { class: "explore" }, ...parts);
}
