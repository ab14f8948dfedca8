// Calls between the page and a worker, in either direction.

type Functions = Record<string, (...args: never[]) => unknown>;

type Message =
  | { kind: "call"; id: number | undefined; name: string; args: never[] }
  | { kind: "return"; id: number; value: unknown }
  | { kind: "throw"; id: number; error: unknown };

interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent<Message>) => void): void;
}

interface Caller {
  resolve(value: never): void;
  reject(error: unknown): void;
}

export type Api<T> = { [Name in keyof T]: (...args: never[]) => unknown };

/** `Theirs` is what the other end answers, and `ours` what this end does. */
export class Link<Theirs extends Api<Theirs>> {
  private readonly waiting = new Map<number, Caller>();
  private calls = 0;
  private isClosed = false;

  constructor(
    private readonly port: Port,
    private readonly ours: Functions,
  ) {
    port.addEventListener("message", ({ data }) => {
      if (!this.isClosed) void this.receive(data);
    });
  }

  call<Name extends keyof Theirs>(
    name: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const id = this.calls++;
    this.port.postMessage({ kind: "call", id, name, args });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** A call that gets no answer, so a busy worker can make it. */
  tell<Name extends keyof Theirs>(name: Name, ...args: Parameters<Theirs[Name]>): void {
    this.port.postMessage({ kind: "call", id: undefined, name, args });
  }

  /** Fails every call that is still waiting, and ignores messages that are on their way. */
  close(reason: unknown): void {
    this.isClosed = true;
    for (const caller of this.waiting.values()) caller.reject(reason);
    this.waiting.clear();
  }

  private async receive(message: Message): Promise<void> {
    if (message.kind === "call") {
      const { id, name, args } = message;
      try {
        const value = await this.ours[name]?.(...args);
        if (id !== undefined) this.port.postMessage({ kind: "return", id, value });
      } catch (error) {
        if (id === undefined) throw error;
        this.port.postMessage({ kind: "throw", id, error: String(error) });
      }
      return;
    }
    const caller = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    if (message.kind === "return") caller?.resolve(message.value as never);
    else caller?.reject(new Error(String(message.error)));
  }
}
