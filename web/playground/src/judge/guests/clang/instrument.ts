// Adds the calls of checks.h to a solution's LLVM assembly, before it is optimised.

const NAME = String.raw`(?:"[^"]*"|[\w.$-]+)`;
const DEFINITION = /^(define .*)\n([\s\S]*?)^\}$/gm;
const LINKAGE = /\b(internal|linkonce_odr|weak_odr|hidden|dso_local) /g;
const CALL = new RegExp(String.raw`^  (?:%${NAME} = )?(?:call|invoke) .*?([@%]${NAME})\(`);
const ACCESS = new RegExp(`^  (?:%${NAME} = load|store) .*, ptr (%${NAME}|null), align `);
const LOCAL = new RegExp(`^  (%${NAME}) = alloca `);
const LABEL = new RegExp(`^(${NAME}):`);
const TARGET = new RegExp(`label %(${NAME})`, "g");
const TICK = "  call void @dripstone_tick()";
/** As in `long i = v.size() - 1`, which is -1 for an empty `v` where a size has 64 bits. */
const WIDENED_SIZE =
  /(call .*(?:4size|6length|@strlen).*\n(?:.* = load .*\n)?.* = sub i32 .*\n.* = )zext(.*\n {2}store)/g;

/** What the debug information says, by the number of each of its entries. */
class Places {
  private readonly entries: Map<string, string>;

  constructor(
    assembly: string,
    private readonly file: string,
  ) {
    const entries = assembly.matchAll(/^(!\d+) = (.*)$/gm);
    this.entries = new Map(Array.from(entries, ([, id = "", text = ""]) => [id, text]));
  }

  isInSolution(header: string): boolean {
    const file = this.follow(this.follow(header, /!dbg (!\d+)/), / file: (!\d+)/);
    return file.includes(`filename: "${this.file}"`);
  }

  lineOf(instruction: string): number {
    return Number(/line: (\d+)/.exec(this.follow(instruction, /!dbg (!\d+)/))?.[1] ?? 0);
  }

  private follow(text: string, reference: RegExp): string {
    return this.entries.get(reference.exec(text)?.[1] ?? "") ?? "";
  }
}

function nameIn(header: string): string {
  return new RegExp(String.raw`(@${NAME})\(`).exec(header)?.[1] ?? "";
}

/** The compiler's own helpers call nothing of the solution's. */
function callsOut(instruction: string): boolean {
  const callee = CALL.exec(instruction)?.[1];
  return callee !== undefined && !/^@(llvm\.|__ubsan)/.test(callee);
}

/** Notes the line before each call, and checks each use of a pointer. */
function withChecks(body: string[], places: Places): string[] {
  const locals = new Set(body.map((instruction) => LOCAL.exec(instruction)?.[1]));
  return body.flatMap((instruction) => {
    const line = places.lineOf(instruction);
    const pointer = ACCESS.exec(instruction)?.[1];
    if (line === 0) return instruction;
    if (pointer && !locals.has(pointer)) {
      return [`  call void @dripstone_touch(ptr ${pointer}, i32 ${line})`, instruction];
    }
    const mayFail = CALL.test(instruction) && !instruction.includes("@llvm.lifetime");
    return mayFail ? [`  call void @dripstone_at(i32 ${line})`, instruction] : instruction;
  });
}

/** Ticks before each jump back, of which every loop has one. */
function withTicks(body: string[]): string[] {
  const passed = new Set<string | undefined>();
  return body.flatMap((instruction) => {
    passed.add(LABEL.exec(instruction)?.[1]);
    const targets = instruction.startsWith("  br ") ? [...instruction.matchAll(TARGET)] : [];
    return targets.some(([, target]) => passed.has(target)) ? [TICK, instruction] : instruction;
  });
}

function withDepth(body: string[]): string[] {
  const nest = (change: number): string => `  call void @dripstone_nest(i32 ${change})`;
  const start = body.findIndex((instruction) => !LOCAL.test(instruction) && /^ /.test(instruction));
  return body.flatMap((instruction, index) => [
    ...(index === start ? [nest(1), TICK] : []),
    ...(instruction.startsWith("  ret ") ? [nest(-1)] : []),
    instruction,
  ]);
}

function withRoutes(body: string[], standIns: Map<string, string>): string[] {
  return body.flatMap((instruction, index) => {
    const callee = CALL.exec(instruction)?.[1] ?? "";
    const standIn = standIns.get(callee);
    if (!standIn) return instruction;
    return [
      `  %route.${index} = call ptr @dripstone_route(ptr ${callee}, ptr ${standIn})`,
      instruction.replace(`${callee}(`, `%route.${index}(`),
    ];
  });
}

export function instrumented(assembly: string, file: string): string {
  const text = assembly.replace(/\n +to label /g, " to label ").replace(WIDENED_SIZE, "$1sext$2");
  const places = new Places(text, file);
  // Each function that may recurse gets an import of its own type, to be called in its place.
  const standIns = new Map<string, string>();
  let imports = "";
  for (const [, header = "", body = ""] of text.matchAll(DEFINITION)) {
    if (!places.isInSolution(header) || !body.split("\n").some(callsOut)) continue;
    const [name, standIn] = [nameIn(header), `stack.${standIns.size}`];
    const type = header.replace(/^define | #\d+.*/g, "").replace(LINKAGE, "");
    const origin = `"wasm-import-module"="stacks" "wasm-import-name"="${standIn}"`;
    imports += `declare ${type.replace(name, `@${standIn}`)} ${origin}\n`;
    standIns.set(name, `@${standIn}`);
  }
  const changed = text.replace(DEFINITION, (_whole, header: string, lines: string) => {
    let body = lines.split("\n");
    if (places.isInSolution(header)) body = withTicks(withChecks(body, places));
    if (standIns.has(nameIn(header))) body = withDepth(body);
    return `${header}\n${withRoutes(body, standIns).join("\n")}}`;
  });
  return changed + imports;
}
