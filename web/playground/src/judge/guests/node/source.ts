// Reading a solution, and making it into a function of what Node.js gives to a module.

import { type ImportDeclaration, type Node, type Program, parse } from "acorn";
import { simple } from "acorn-walk";
import MagicString from "magic-string";
import { moveRecursionOffStack } from "./recursion";

/** As Node.js does, it takes a source for an ES module only if it can be nothing else. */
export function parsed(text: string): Program {
  const shared = { ecmaVersion: "latest", allowHashBang: true } as const;
  try {
    return parse(text, { ...shared, allowReturnOutsideFunction: true });
  } catch (asScript) {
    try {
      return parse(text, { ...shared, sourceType: "module" });
    } catch (asModule) {
      const reached = (error: unknown): number => (error as { pos: number }).pos;
      throw reached(asModule) > reached(asScript) ? asModule : asScript;
    }
  }
}

function requirement({ source, specifiers }: ImportDeclaration): string {
  const whole = `__require(${source.raw})`;
  const bindings = specifiers.map((specifier) => {
    const part = specifier.type === "ImportSpecifier" ? specifier.imported : undefined;
    const key = part?.type === "Identifier" ? part.name : part?.value;
    const value = key === undefined || key === "default" ? "" : `[${JSON.stringify(key)}]`;
    return `const ${specifier.local.name} = ${whole}${value};`;
  });
  return bindings.join("");
}

/** Lines keep their numbers. */
export function asFunction(text: string, goesDeep: boolean): string {
  const program = parsed(text);
  const edited = new MagicString(text.replace(/^#!/, "//"));
  const replace = (start: number, end: number, by: string): void => {
    edited.update(start, end, by + text.slice(start, end).replace(/[^\n]/g, ""));
  };
  const unexport = (node: Node & { declaration?: Node | null }): void =>
    replace(node.start, node.declaration?.start ?? node.end, ";");
  let imports = "";
  simple(program, {
    ImportDeclaration(node) {
      imports += requirement(node);
      replace(node.start, node.end, ";");
    },
    ImportExpression: ({ start, source }) =>
      replace(start, source.start, "(async (name) => __require(name))("),
    MetaProperty({ meta, start, end }) {
      if (meta.name === "import") replace(start, end, "__meta");
    },
    ExportNamedDeclaration: unexport,
    ExportDefaultDeclaration: unexport,
  });
  if (goesDeep) moveRecursionOffStack(program, edited);
  const head =
    program.sourceType === "module"
      ? `async function () {"use strict";${imports}`
      : "function (exports, require, module, __filename, __dirname) {";
  return `(__require, __meta, __recurse) => ${head}${edited}\n}`;
}
