import type { Writer } from "./tags/logic.ts";
import type { Json } from "./tags/values.ts";

/** What the admin API's event stream carries. `clock` is the device's, in milliseconds. */
export type DeviceEvent = { clock: number } & EventBody;

export type EventBody =
  | { event: "write"; tag: string; value: Json; by: Writer; client?: string }
  | { event: "change"; tag: string; value: Json }
  | { event: "fault"; id: number; kind: string; fired: number; client?: string }
  | { event: "connection"; state: "open" | "closed"; id: number; client: string }
  | { event: "action"; name: string }
  | { event: "reset" }
  | { event: "overflow" };
