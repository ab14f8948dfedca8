/** Every script and input in examples/, which build/site.js writes in. */
declare const EXAMPLES: { name: string; text: string }[];

/** A gzipped file, which build/kits.js writes. */
interface KitFile {
  name: string;
  path: string;
  bytes: number;
}
declare const KITS: Record<"clang" | "python" | "javascript", KitFile[]>;

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.h" {
  const text: string;
  export default text;
}

declare module "*.cpp" {
  const text: string;
  export default text;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: import("pyodide").PyodideConfig["createPyodideModule"];
  export default create;
}

/** The name and version of the command's source archive. */
declare const PACKAGE: string;

declare module "*.drip" {
  const text: string;
  export default text;
}

declare module "gifenc" {
  type Palette = number[][];
  export function quantize(rgba: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(
      pixels: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
