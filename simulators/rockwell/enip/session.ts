// The encapsulation layer: one client's commands, over TCP or UDP.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { type Injected, type Link, NEED_MORE, type Session } from "../../../core/wire.ts";
import * as codes from "./codes.ts";
import { Connections } from "./connections.ts";
import { listIdentity, listServices, PROTOCOL_VERSION } from "./identity.ts";
import * as packet from "./packet.ts";
import type { Router } from "./router.ts";

const NO_REPLY = -1;

export interface SessionHost {
  readonly router: Router;
  newHandle(): number;
  address(): { host: string; port: number };
}

export class EnipSession implements Session {
  private readonly host: SessionHost;
  private readonly router: Router;
  private readonly link: Link;
  private readonly isDatagram: boolean;
  private readonly connections: Connections;
  /** 0 until the client has registered. */
  private handle = 0;

  constructor(host: SessionHost, link: Link, isDatagram: boolean) {
    this.host = host;
    this.router = host.router;
    this.link = link;
    this.isDatagram = isDatagram;
    this.connections = new Connections(host.router.registry, link);
  }

  frameSize(input: Buffer, start: number, end: number): number {
    if (end - start < packet.SESSION_AT) return NEED_MORE;
    const at = start + packet.LENGTH_AT;
    return packet.HEADER_BYTES + ((input[at] as number) | ((input[at + 1] as number) << 8));
  }

  respond(frame: ByteReader, out: ByteWriter, injected: Injected | undefined): undefined {
    const { view } = frame.block;
    const header = frame.skip(packet.HEADER_BYTES);
    // The specification has a packet with a status or options discarded.
    if (view.getInt32(header + packet.STATUS_AT) | view.getInt32(header + packet.OPTIONS_AT))
      return;
    const command = view.getUint16(header, true);
    const handle = view.getUint32(header + packet.SESSION_AT, true);
    const start = out.reserve(packet.HEADER_BYTES);
    let status: number;
    if (command !== codes.SEND_UNIT_DATA && command !== codes.SEND_RR_DATA) {
      status = this.execute(command, frame, out, injected?.whole);
    } else if (this.isDatagram) status = codes.UNKNOWN_COMMAND;
    else if (handle === 0 || handle !== this.handle) status = codes.BAD_SESSION;
    else if (command === codes.SEND_UNIT_DATA) status = this.sendUnitData(frame, out, injected);
    else status = this.sendRRData(frame, out, injected);

    if (status === NO_REPLY) {
      out.length = start;
      return;
    }
    const reply = out.view;
    const isNew = command === codes.REGISTER_SESSION && status === codes.OK;
    reply.setUint16(start, command, true);
    reply.setUint16(start + packet.LENGTH_AT, out.length - start - packet.HEADER_BYTES, true);
    reply.setUint32(start + packet.SESSION_AT, isNew ? this.handle : handle, true);
    reply.setUint32(start + packet.STATUS_AT, status, true);
    reply.setInt32(start + packet.CONTEXT_AT, view.getInt32(header + packet.CONTEXT_AT));
    reply.setInt32(start + packet.CONTEXT_AT + 4, view.getInt32(header + packet.CONTEXT_AT + 4));
    reply.setInt32(start + packet.OPTIONS_AT, 0);
  }

  closed(): void {
    this.connections.closeAll();
  }

  private execute(
    command: number,
    body: ByteReader,
    out: ByteWriter,
    injected: number | undefined,
  ): number {
    if (command === codes.NOP) return NO_REPLY;
    if (injected !== undefined) return injected;
    const isList = command === codes.LIST_IDENTITY || command === codes.LIST_SERVICES;
    // A reply to what is itself a reply would let two devices answer each other for ever.
    if (body.remaining && (isList || command === codes.LIST_INTERFACES)) {
      return this.isDatagram ? NO_REPLY : codes.BAD_LENGTH;
    }
    if (command === codes.LIST_IDENTITY) {
      listIdentity(this.router.identity(false), this.host.address(), out);
    } else if (command === codes.LIST_SERVICES) listServices(out);
    else if (command === codes.LIST_INTERFACES) out.u16le(0);
    else if (this.isDatagram) return codes.UNKNOWN_COMMAND;
    else if (command === codes.REGISTER_SESSION) return this.register(body, out);
    else if (command !== codes.UNREGISTER_SESSION) return codes.UNKNOWN_COMMAND;
    else {
      this.link.close();
      return NO_REPLY;
    }
    return codes.OK;
  }

  private register(body: ByteReader, out: ByteWriter): number {
    if (body.remaining !== 4) return codes.BAD_LENGTH;
    out.u16le(PROTOCOL_VERSION).u16le(0);
    if (body.u32le() !== PROTOCOL_VERSION) return codes.BAD_VERSION;
    if (this.handle !== 0) return codes.UNKNOWN_COMMAND;
    this.handle = this.host.newHandle();
    return codes.OK;
  }

  private sendRRData(body: ByteReader, out: ByteWriter, injected: Injected | undefined): number {
    if (!packet.openDataItem(body, false)) return codes.BAD_DATA;
    startItems(out, packet.NULL_ADDRESS).u16le(packet.UNCONNECTED_DATA);
    const lengthAt = out.reserve(2);
    this.router.answerUnconnected(this.connections, body, out, injected);
    out.view.setUint16(lengthAt, out.length - lengthAt - 2, true);
    return codes.OK;
  }

  private sendUnitData(body: ByteReader, out: ByteWriter, injected: Injected | undefined): number {
    const idAt = body.position + packet.CONNECTION_ID_AT;
    if (!packet.openDataItem(body, true)) return codes.BAD_DATA;
    const connection = this.connections.find(body.block.view.getUint32(idAt, true));
    if (!connection) return codes.BAD_DATA;
    startItems(out, packet.CONNECTED_ADDRESS).u32le(connection.replyId);
    const lengthAt = out.u16le(packet.CONNECTED_DATA).reserve(2);
    out.u16le(body.u16le());
    this.router.answer(
      body,
      connection.requestBytes - packet.SEQUENCE_BYTES,
      connection.replyBytes - packet.SEQUENCE_BYTES,
      connection.reachesProcessor,
      out,
      injected,
    );
    out.view.setUint16(lengthAt, out.length - lengthAt - 2, true);
    return codes.OK;
  }
}

/** No interface handle, no timeout, two items, and the head of the first. */
function startItems(out: ByteWriter, address: number): ByteWriter {
  const at = out.reserve(12);
  out.view.setUint32(at, 0);
  out.view.setUint32(at + 4, 2 << 16, true);
  out.view.setUint32(at + 8, address, true);
  return out;
}
