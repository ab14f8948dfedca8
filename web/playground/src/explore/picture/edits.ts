// The changes that the picture makes to the script.

import type { Editor } from "../editor/editor";
import { language } from "../language";
import type { Change, StepRequest } from "../protocol";

export class Edits {
  private queue = Promise.resolve();
  /** The text before and after the latest changes of size, and where their literal is. */
  private resizing: { before: string; after: string; offset: number } | undefined;

  constructor(private readonly editor: Editor) {}

  /** `onAdd` is called just before the script changes. */
  addStep(request: StepRequest, onAdd: () => void): void {
    this.enqueue(async (text, offset) => {
      const edit = await language.call("addStep", text, offset, request).catch(() => null);
      if (!edit || text !== this.editor.text) return;
      onAdd();
      this.editor.addStatement(edit);
    });
  }

  /** Sizes in a row all start from the same drawing, so a larger one restores what a smaller cut. */
  draw(change: Change, began?: number): void {
    this.enqueue(async (text, offset) => {
      const isSize = change.kind === "size";
      const last = this.resizing;
      const before = isSize && last?.after === text && last.offset === offset ? last.before : text;
      const edit = await language.call("draw", before, offset, change).catch(() => null);
      if (!edit || text !== this.editor.text) return;
      const after = before.slice(0, edit.from) + edit.insert + before.slice(edit.to);
      this.resizing = isSize ? { before, after, offset } : undefined;
      this.editor.replace(after, began);
    });
  }

  /** Each edit is worked out on the text that the one before it left. */
  private enqueue(edit: (text: string, offset: number) => Promise<void>): void {
    this.queue = this.queue.then(() => edit(this.editor.text, this.editor.statement));
  }
}
