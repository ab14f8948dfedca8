// The lessons. Their scripts are in tour/, beside what they print.

import { say } from "@dripstone/player/words";
import clusters from "../../../tour/clusters.drip";
import copying from "../../../tour/copying.drip";
import drifting from "../../../tour/drifting.drip";
import functions from "../../../tour/functions.drip";
import hooks from "../../../tour/hooks.drip";
import loops from "../../../tour/loops.drip";
import properties from "../../../tour/properties.drip";
import throwing from "../../../tour/throwing.drip";

export interface Lesson {
  /** Changes to the script are saved under this, so it stays as it is. */
  name: string;
  script: string;
  title: string;
  text: string;
  task: string;
}

export function lessons(): Lesson[] {
  return [
    {
      name: "throwing",
      script: throwing,
      title: say("Throw a stick"),
      text: say(
        "A cave is minerals, `x`, and air, `.`, as in BOJ 18500 and 2933. A stick flies level, and breaks the first mineral that it meets. Heights count up from the floor.",
      ),
      task: say("Press Play. Then click beside a row, and watch the script."),
    },
    {
      name: "clusters",
      script: clusters,
      title: say("Clusters fall"),
      text: say(
        "Minerals that share an edge are a cluster. One that no longer reaches the floor falls without changing shape, until any of its cells lands. `expect` checks a claim.",
      ),
      task: say(
        "Change the throw to height 5, and read the report. Then choose Draw, and change the cave.",
      ),
    },
    {
      name: "hooks",
      script: hooks,
      title: say("Hooks"),
      text: say(
        "This cluster lands on its top arm, while its bottom arm is still in the air. BOJ 18500 allows such a hook and 2933 does not, which is why many solutions pass only 2933.",
      ),
      task: say("Step to the fall, and point at the mineral with the arrowhead."),
    },
    {
      name: "drifting",
      script: drifting,
      title: say("Move the clouds"),
      text: say(
        "A rain field is baskets of water, as in BOJ 21610. Four clouds start at the bottom left. A move drifts them, wrapping around the edges, and each then rains 1 into its basket.",
      ),
      task: say("Press Play. Then click an arrow of the compass."),
    },
    {
      name: "copying",
      script: copying,
      title: say("Copy and evaporate"),
      text: say(
        "A basket that was rained on gains 1 for each diagonal neighbour with water, and here the edges do not wrap. Then every other basket with 2 or more loses 2, and gets a cloud. `*` writes a cloud.",
      ),
      task: say(
        "Go to the copy phase, and click the middle basket to see which diagonals counted.",
      ),
    },
    {
      name: "loops",
      script: loops,
      title: say("Variables and loops"),
      text: say(
        "`let` names a value, and `repeat`, `while` and `for` loop. Built-in names such as `water` and `clouds` describe the current world. Point at a word to see what it means.",
      ),
      task: say(
        "Find a direction that leaves more water. After `move`, type a space to see them all.",
      ),
    },
    {
      name: "functions",
      script: functions,
      title: say("Worlds are values"),
      text: say(
        "A world can be kept in a variable, and `use` makes a copy of it current. So a function can try every throw on the same cave.",
      ),
      task: say("Throw from the `right` instead. Is the best height the same?"),
    },
    {
      name: "properties",
      script: properties,
      title: say("Find a counterexample"),
      text: say(
        "`forall` tries a claim on random worlds, and shrinks one that breaks it. “Judge my solution” does the same to your own code.",
      ),
      task: say("Claim that `fallen == 0` instead, and see how small the counterexample is."),
    },
  ];
}
