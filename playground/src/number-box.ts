import { clamp, html } from "@dripstone/player/dom";

/** A box for a whole number, whose value is within its range whatever was typed. */
export class NumberBox {
  readonly input: HTMLInputElement;

  constructor(
    private readonly name: string,
    value: number,
    private readonly least: number,
    most: number,
  ) {
    const range = { min: least, max: most };
    this.input = html("input", {
      type: "number",
      value,
      "aria-label": name,
      title: name,
      ...range,
    });
    this.input.addEventListener("change", () => {
      this.input.valueAsNumber = this.value;
    });
  }

  get value(): number {
    return clamp(Math.round(this.input.valueAsNumber || 0), this.least, Number(this.input.max));
  }

  labelled(): HTMLElement {
    return html("label", { class: "number-box" }, this.name, this.input);
  }
}
