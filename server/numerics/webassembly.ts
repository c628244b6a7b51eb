// Node has this global, but its types come only with the browser's library.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

const PAGE = 65_536;

interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

export interface Workspace<Exports> {
  exports: Exports;
  /** Zeroed room in the module's memory. Pass its `byteOffset` to the module. */
  allocate<T>(
    type: { new (buffer: ArrayBuffer, offset: number, length: number): T; BYTES_PER_ELEMENT: number },
    length: number,
  ): T;
}

/** Each workspace has a memory of its own, of a fixed size, which is freed with it. */
export function workspacesOf<Exports>(base64: string): (bytes: number) => Workspace<Exports> {
  let module: object | undefined;
  return (bytes) => {
    module ??= new WebAssembly.Module(Buffer.from(base64, 'base64'));
    const exports = new WebAssembly.Instance(module).exports as Exports & { memory: Memory };
    let next = exports.memory.grow(Math.ceil(bytes / PAGE) + 1) * PAGE;
    return {
      exports,
      allocate(type, length) {
        const array = new type(exports.memory.buffer, next, length);
        next += 64 * Math.ceil((length * type.BYTES_PER_ELEMENT) / 64);
        return array;
      },
    };
  };
}
