// From a PDU to its answer, within what the connection negotiated.

import { type ByteReader, MalformedFrame } from "../../core/bytes/reader.ts";
import type { ByteWriter } from "../../core/bytes/writer.ts";
import type { Injected } from "../../core/wire.ts";
import * as codes from "./codes.ts";
import { type Conversation, NOT_SET_UP } from "./conversation.ts";
import { Pdu, sealHeader } from "./pdu.ts";
import { control } from "./services/control.ts";
import { readVariables, writeVariables } from "./services/data-access.ts";
import { answerUserData } from "./services/user-data.ts";

/** A read's or a write's reply has its function and its count there, and then data. */
const ACCESS_PARAMETER_BYTES = 2;

const request = new Pdu();

/** Appends the reply's PDU. `jobsAhead` counts the client's earlier jobs that still wait for theirs. */
export function answer(
  conversation: Conversation,
  pdu: ByteReader,
  out: ByteWriter,
  injected: Injected | undefined,
  jobsAhead: number,
): void {
  const { type, reference } = request.parse(pdu);
  if (type !== codes.JOB && type !== codes.USER_DATA) throw new MalformedFrame("not a request");
  const start = out.length;
  let outcome = admit(conversation, jobsAhead);
  if (outcome === codes.OK) {
    try {
      outcome =
        type === codes.JOB
          ? answerJob(conversation, out, injected)
          : answerUserData(conversation, request, out, injected);
    } catch (error) {
      // The PDU's own lengths were right, so the next one can still be found.
      if (!(error instanceof MalformedFrame)) throw error;
      outcome = codes.NOT_SUPPORTED;
    }
  }
  if (outcome === codes.OK) return;
  out.length = start;
  sealHeader(out, out.reserve(codes.HEADER_BYTES), codes.ACK, reference, 0, 0);
  out.u16be(outcome);
}

function admit({ pduBytes, jobs, cpu }: Conversation, jobsAhead: number): codes.Outcome {
  if (pduBytes === NOT_SET_UP) {
    const { block, position, remaining } = request.parameters;
    const isSetup = remaining > 0 && block.bytes[position] === codes.SETUP_COMMUNICATION;
    return isSetup && request.type === codes.JOB ? codes.OK : codes.NOT_SUPPORTED;
  }
  if (request.size > pduBytes) return codes.PDU_TOO_LARGE;
  const { settings } = cpu.program;
  const limit = settings.jobLimit === "granted" ? jobs : settings.jobs;
  return jobsAhead >= limit ? codes.TOO_MANY_JOBS : codes.OK;
}

function answerJob(
  conversation: Conversation,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Outcome {
  const start = out.reserve(codes.ACK_HEADER_BYTES);
  const functionCode = request.parameters.u8();
  const isAccess = functionCode === codes.READ_VAR || functionCode === codes.WRITE_VAR;
  out.u8(functionCode);
  const outcome = isAccess
    ? access(conversation, functionCode, start + conversation.pduBytes, out, injected)
    : (injected?.whole ?? execute(conversation, functionCode, out));
  // Only this refusal has parameters, which say what the mode already is.
  const hasParameters = outcome === codes.WRONG_MODE && !injected;
  if (outcome !== codes.OK && !hasParameters) return outcome;
  const size = out.length - start - codes.ACK_HEADER_BYTES;
  const parameterBytes = isAccess ? ACCESS_PARAMETER_BYTES : size;
  sealHeader(out, start, codes.ACK_DATA, request.reference, parameterBytes, size - parameterBytes);
  out.view.setUint16(start + codes.HEADER_BYTES, outcome);
  return codes.OK;
}

function access(
  { cpu: { program } }: Conversation,
  functionCode: number,
  limit: number,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Outcome {
  const refusal = injected && codes.requestError(injected);
  if (refusal !== undefined) return refusal;
  if (!program.allowsPutGet) return codes.NOT_SUPPORTED;
  return functionCode === codes.READ_VAR
    ? readVariables(program, request, limit, out, injected)
    : writeVariables(program, request, out, injected);
}

function execute(conversation: Conversation, functionCode: number, out: ByteWriter): codes.Outcome {
  switch (functionCode) {
    case codes.SETUP_COMMUNICATION:
      return setUp(conversation, request.parameters, out);
    case codes.PLC_CONTROL:
    case codes.PLC_STOP:
      return control(conversation, functionCode, request.parameters, out);
    case codes.START_UPLOAD:
      return conversation.cpu.offers("blocks") ? codes.UPLOAD_REFUSED : codes.NOT_SUPPORTED;
    default:
      return codes.NOT_SUPPORTED;
  }
}

function setUp(conversation: Conversation, parameters: ByteReader, out: ByteWriter): codes.Outcome {
  const { jobs, pdu } = conversation.cpu.program.settings;
  parameters.skip(1);
  const jobsCalling = Math.min(parameters.u16be(), jobs);
  const jobsCalled = Math.min(parameters.u16be(), jobs);
  const pduBytes = Math.min(parameters.u16be(), pdu);
  if (pduBytes < codes.LEAST_PDU_BYTES) return codes.PDU_TOO_LARGE;
  conversation.pduBytes = pduBytes;
  // Clients differ on which of the two counts is theirs.
  conversation.jobs = Math.max(1, jobsCalling, jobsCalled);
  out.u8(0).u16be(jobsCalling).u16be(jobsCalled).u16be(pduBytes);
  return codes.OK;
}
