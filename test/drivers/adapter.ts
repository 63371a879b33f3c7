// The adapter protocol of docs/adapters.md, for clients written in Node.

import { createInterface } from "node:readline";

export interface ConnectRequest {
  host: string;
  port: number;
  timeoutMs: number;
}

export interface Place {
  address: string;
  /** Of one element, as a profile spells it. */
  type: string;
  /** Only for an array. */
  count?: number;
  /** Only for a string: its capacity. */
  length?: number;
}

export interface Adapter {
  connect(request: ConnectRequest): Promise<unknown>;
  read(request: Place): Promise<unknown>;
  write(request: Place & { value: unknown }): Promise<unknown>;
  subscribe?(request: Place, onValue: (value: unknown) => void): Promise<unknown>;
  close(): Promise<unknown> | unknown;
}

function send(message: object): void {
  const line = JSON.stringify(message, (_key, value) =>
    typeof value === "bigint" ? `${value}` : value,
  );
  process.stdout.write(`${line}\n`);
}

export async function runAdapter(adapter: Adapter): Promise<void> {
  // Libraries that log must not write between the replies.
  console.log = console.error;
  for await (const line of createInterface(process.stdin)) {
    const { id, op, ...request } = JSON.parse(line);
    try {
      const result = await adapter[op](request, (value: unknown) =>
        send({ subscription: id, value }),
      );
      send({ id, value: op === "read" ? result : undefined });
    } catch (error) {
      send({ id, error: String(error?.message ?? error) });
    }
  }
  process.exit(0);
}
