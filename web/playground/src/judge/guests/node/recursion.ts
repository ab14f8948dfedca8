// A browser's stack holds too few calls for a flood fill of the largest cave. So a function becomes
// a generator that yields each call it would make, and a loop keeps the stack in an array.

import type { AnyNode, Function as FunctionNode, Node, Program } from "acorn";
import { ancestor, findNodeAt, simple } from "acorn-walk";
import type MagicString from "magic-string";

/** Three calls for each cell of the largest cave. */
const DEEPEST_CALL = 30_000;

type Callee = (...args: unknown[]) => unknown;
type Frame = Generator<[Callee, ...unknown[]], unknown, unknown>;

/** What a call would say to reach it: a name, or `this.` and a method's name. */
function nameOf(node: AnyNode): string | undefined {
  if (node.type === "Identifier") return node.name;
  const isOwn = node.type === "MemberExpression" && node.object.type === "ThisExpression";
  return isOwn && !node.computed ? `this.${nameOf(node.property)}` : undefined;
}

/** The plain functions and methods whose name is never given to anything else. */
function namedFunctions(program: Program): Map<string, FunctionNode> {
  const named = new Map<string, FunctionNode>();
  const bindings = new Map<string, number>();
  const bind = (name: string): void => void bindings.set(name, (bindings.get(name) ?? 0) + 1);
  const add = (name: string | undefined, node: FunctionNode): void => {
    if (name && !node.async && !node.generator) named.set(name, node);
  };
  simple(program, {
    FunctionDeclaration: (node) => add(node.id?.name, node),
    FunctionExpression: (node) => add(node.id?.name, node),
    VariableDeclarator({ id, init }) {
      const isFunction =
        init?.type === "ArrowFunctionExpression" || init?.type === "FunctionExpression";
      if (isFunction && id.type === "Identifier") add(id.name, init);
    },
    MethodDefinition({ key, value, kind }) {
      bind(`this.${nameOf(key)}`);
      // The generator inside it could not say `super`.
      if (kind === "method" && !findNodeAt(value, undefined, undefined, "Super")) {
        add(`this.${nameOf(key)}`, value);
      }
    },
    Property: ({ key }) => bind(`this.${nameOf(key)}`),
    // Every name that is declared, or is assigned to.
    Pattern: (node) => bind(nameOf(node) ?? ""),
  });
  return new Map([...named].filter(([name]) => bindings.get(name) === 1));
}

export function moveRecursionOffStack(program: Program, edited: MagicString): void {
  const named = namedFunctions(program);
  const known = new Set<Node>(named.values());
  const calls: { call: Node & { callee: Node }; name: string; caller: FunctionNode }[] = [];
  ancestor(program, {
    CallExpression(call, _state, ancestors) {
      const caller = ancestors.findLast(({ type }) => /Function|Class/.test(type)) as FunctionNode;
      const isInBody = known.has(caller) && call.start >= caller.body.start;
      const name = nameOf(call.callee);
      if (isInBody && name && named.has(name)) calls.push({ call, name, caller });
    },
  });
  const callers = new Set(calls.map(({ caller }) => caller));
  const text = edited.original;
  for (const { call, name } of calls) {
    if (!callers.has(named.get(name) as FunctionNode)) continue;
    const callee = name.startsWith("this.") ? `${name}.bind(this)` : name;
    // Without a name before the bracket, a line with no semicolon would run on into this one.
    edited.update(
      call.start,
      text.indexOf("(", call.callee.end) + 1,
      `__recurse.value(yield [${callee},`,
    );
    edited.update(call.end - 1, call.end, "])");
  }
  for (const { type, id, start, end, params, body } of callers) {
    const isArrow = type === "ArrowFunctionExpression";
    const list = params.map((param) => text.slice(param.start, param.end).replace(/\n/g, " "));
    // A method starts at its parameters.
    const head = text.startsWith("function", start) ? `function ${id?.name ?? ""}` : "";
    const outer = isArrow ? "(...__all) =>" : `${head}(...__all)`;
    const isBlock = body.type === "BlockStatement";
    const bodyStart = isBlock ? body.start : text.lastIndexOf("=>", body.start) + 2;
    const lineEnds = text.slice(start, bodyStart).replace(/[^\n]/g, "");
    const inner = `function* (${list.join(",")})${lineEnds}${isBlock ? "" : "{ return ("}`;
    edited.update(start, bodyStart, `${outer} { return __recurse(${inner}`);
    edited.appendLeft(end, `${isBlock ? "" : ")}"}, this, __all) }`);
  }
}

/** Whether the loop is making the call, and so wants the frame in place of its result. */
let isDriven = false;

export function recurse(
  body: (...args: unknown[]) => Frame,
  self: unknown,
  args: unknown[],
): unknown {
  const wantsFrame = isDriven;
  isDriven = false;
  const first = body.apply(self, args);
  if (wantsFrame) return first;
  const stack = [first];
  let [value, hasThrown]: [unknown, boolean] = [undefined, false];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    let hasYielded = false;
    try {
      const step: ReturnType<Frame["next"]> = hasThrown ? top.throw(value) : top.next(value);
      [value, hasThrown, hasYielded] = [step.value, false, !step.done];
      if (!step.done) {
        if (stack.length > DEEPEST_CALL) throw new RangeError("Maximum call stack size exceeded");
        const [callee, ...rest] = step.value;
        isDriven = true;
        stack.push(callee(...rest) as Frame);
      }
    } catch (error) {
      [value, hasThrown, isDriven] = [error, true, false];
    }
    if (!hasYielded) stack.pop();
  }
  if (hasThrown) throw value;
  return value;
}

recurse.value = (result: unknown): unknown => result;
