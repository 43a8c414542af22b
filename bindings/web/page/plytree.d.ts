// The module that the build makes from `src/lib.rs`.

export function initSync(options: { module: WebAssembly.Module }): void;

export class Engine {
  static shipped(): Engine;
  answer(question: string): void;
  search(question: string): void;
}
