import { clamp, html } from "@dripstone/player/dom";

/** A box for a whole number, within its range whatever was typed. Left empty, it changes nothing. */
export class NumberBox {
  readonly input: HTMLInputElement;

  constructor(
    private readonly name: string,
    private settled: number,
    private readonly least: number,
    most: number,
  ) {
    const range = { min: least, max: most };
    this.input = html("input", {
      type: "number",
      value: settled,
      "aria-label": name,
      title: name,
      ...range,
    });
    this.input.addEventListener("change", () => {
      this.set(this.value);
    });
  }

  get value(): number {
    const typed = Math.round(this.input.valueAsNumber);
    return clamp(Number.isNaN(typed) ? this.settled : typed, this.least, Number(this.input.max));
  }

  set(value: number): void {
    this.settled = value;
    this.input.valueAsNumber = value;
  }

  labelled(): HTMLElement {
    return html("label", { class: "number-box" }, this.name, this.input);
  }
}
