// What the session layer needs of the controller behind it.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Operation } from "../../../core/operation.ts";
import type { Program } from "../../../core/wire.ts";
import type { Status } from "./codes.ts";
import type { Message } from "./message.ts";
import type { SessionSettings } from "./settings.ts";

export interface EnipProgram extends Program {
  readonly settings: SessionSettings;
  readonly hasMultipleService: boolean;
}

export interface Processor<P extends EnipProgram = EnipProgram> {
  /** The classes that it adds to the session layer's. */
  readonly classes: readonly number[];
  /** The Identity object's status. */
  statusWord(): number;
  /** Appends the reply's data. With `injected`, it refuses the request and changes nothing. */
  serve(program: P, message: Message, out: ByteWriter, injected: Status | undefined): Status;
  /** Undefined for a request that is not its own. `reply` is the reply's data. */
  describe(program: P, message: Message, reply: Buffer): Operation | undefined;
  /** Changes any id of its own in the CIP reply. */
  misdirect?(reply: Buffer): void;
}
