// A simulator with its real framing, faults and journal, but no sockets: each call is synchronous.

import { onTestFinished } from "vitest";
import type { Instance } from "../../core/instance.ts";
import { Connection } from "../../core/listener/connection.ts";
import { asInput } from "../../core/listener/shared-input.ts";
import type { Control } from "../../rack/admin/control.ts";
import { localControl } from "../../rack/admin/local-control.ts";
import type { ProfileInput } from "../../rack/index.ts";
import { createInstance } from "../../rack/profiles.ts";
import { hex } from "./hex.ts";
import { EPOCH } from "./simulators.ts";

export interface OfflineLine {
  /** Returns all that has been sent since the last call. Pushed and faulted replies need an await. */
  send(bytes?: Buffer | string): Buffer;
  readonly connection: Connection;
}

export interface Offline extends Control {
  instance: Instance;
  /** Internal errors. The test fails unless it takes them out. */
  problems: unknown[];
  open(endpoint?: number): OfflineLine;
}

export async function offline(profile: ProfileInput): Promise<Offline> {
  const problems: unknown[] = [];
  const options = { seed: 1, epoch: Date.parse(EPOCH), paused: true };
  const instance = await createInstance(profile, {
    ...options,
    onProblem: (problem) => problems.push(problem),
  });
  const lifetime = new AbortController();
  const control = localControl(instance, lifetime.signal);
  // A reset arms the profile's own faults, as a start would.
  await instance.reset();
  onTestFinished(async () => {
    lifetime.abort();
    await instance.close();
    if (problems.length) throw problems[0];
  });

  let lastId = 0;
  function open(index = 0): OfflineLine {
    const sent: Buffer[] = [];
    const channel = {
      write: (bytes: Buffer, length: number) =>
        sent.push(Buffer.from(bytes.subarray(0, length))) > 0,
      pause() {},
      resume() {},
      close() {},
    };
    const endpoint = instance.endpoints()[index];
    const peer = {
      id: ++lastId,
      address: "127.0.0.1",
      port: 40_000 + (lastId % 20_000),
      endpoint: endpoint.name,
    };
    const connection = new Connection(instance, endpoint, channel, peer);
    instance.listener.connections.add(connection);
    connection.closing(() => instance.listener.connections.delete(connection));
    return {
      connection,
      send(bytes) {
        if (bytes) connection.receive(asInput(typeof bytes === "string" ? hex(bytes) : bytes));
        return Buffer.concat(sent.splice(0));
      },
    };
  }
  return { ...control, instance, problems, open };
}
