// The board, with the words and the controls around it.

import { Board } from "./board/board";
import { controls, phasePills } from "./controls";
import { button, html, iconButton, setText } from "./dom";
import { legend } from "./legend";
import { puzzleOf } from "./puzzles/all";
import type { Frame } from "./replay";
import type { Timeline } from "./timeline";
import { say } from "./words";

function summaryOf({ summary, landing }: Frame): string {
  return landing ? `${summary}. ${landing}` : summary;
}

/** The style sheet keeps room for the longest text, so that the grid stays put between frames. */
function keepRoom(words: HTMLElement, texts: string[]): void {
  const longest = texts.reduce((most, text) => (text.length > most.length ? text : most));
  words.parentElement?.setAttribute("data-longest", longest);
}

export class Stage {
  readonly element: HTMLElement;
  readonly board: Board;
  private readonly heading = html("span");
  private readonly summary = html("span");
  private readonly readout = html("p", { class: "readout" });
  private readonly whole = button({ class: "whole" }, "", () => this.board.zoom("toggle"));
  private measured: Frame[] | undefined;

  constructor(private readonly timeline: Timeline) {
    this.board = new Board(timeline.current, () => this.describeView());
    const zoom = html(
      "div",
      { class: "zoom segments", role: "group", "aria-label": say("Zoom") },
      iconButton(say("Zoom out"), "M3 7h10v2H3z", () => this.board.zoom("out")),
      this.whole,
      iconButton(say("Zoom in"), "M3 7h4V3h2v4h4v2H9v4H7V9H3z", () => this.board.zoom("in")),
    );
    const parts = html(
      "div",
      { class: "stage-parts" },
      html("h2", {}, this.heading),
      phasePills(timeline),
      html("p", { class: "summary" }, this.summary),
      this.board.element,
      legend(timeline),
      this.readout,
      zoom,
      controls(timeline),
    );
    this.element = html("section", { class: "stage card", tabindex: -1 }, parts);
    timeline.listen((frame, motion) => this.show(frame, motion));
  }

  private show(frame: Frame, motion: number): void {
    const { frames } = this.timeline;
    if (frames !== this.measured) {
      this.measured = frames;
      keepRoom(
        this.heading,
        frames.map(({ heading }) => heading),
      );
      keepRoom(this.summary, frames.map(summaryOf));
    }
    // Speech could not keep up with playing.
    for (const live of [this.summary, this.readout]) {
      live.setAttribute("aria-live", this.timeline.isPlaying ? "off" : "polite");
    }
    setText(this.heading, frame.heading);
    setText(this.summary, summaryOf(frame));
    const keys = say("The arrow keys choose a cell, and Page Up and Page Down step.");
    const name = `${puzzleOf(frame).describeGrid(frame)} ${frame.heading}: ${frame.summary}.`;
    this.board.canvas.setAttribute("aria-label", `${name} ${keys}`);
    this.board.show(frame, motion);
  }

  private describeView(): void {
    const frame = this.timeline.current;
    const cell = this.board.indicated;
    const hint = say("Choose a cell to read it, and to follow it.");
    setText(this.readout, cell ? puzzleOf(frame).describeCell(frame, cell) : hint);
    this.readout.classList.toggle("hint", !cell);
    setText(this.whole, this.board.camera.showsAll ? say("Close up") : say("Show all"));
  }
}
