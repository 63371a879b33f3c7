// RPC: a method's answer comes from the expressions in the profile.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { compileExpression, type Scalar } from "../../../core/expression.ts";
import { InputError, type Path, within } from "../../../core/input/input-error.ts";
import type { Value } from "../../../core/tags/data-type.ts";
import { Tag } from "../../../core/tags/tag.ts";
import { followPath, type TagTable } from "../../../core/tags/tag-table.ts";
import { castValue } from "../../../core/tags/values.ts";
import { INVALID_SIZE, OK, type Result } from "../codes.ts";
import { type Method, type PlcType, sizeOf } from "../types/plc-type.ts";
import { placementOf, type Variable } from "./variable.ts";

/** Takes the packed inputs, and appends the return value and then the outputs. */
export type Call = (inputs: ByteReader, readLength: number, out: ByteWriter) => Result;

/** Throws InputError for an expression that names what the instance and the profile lack. */
export function bindMethod(method: Method, instance: Variable, tags: TagTable): Call {
  const { inputs, outputs, returns, settings } = method;
  const self = placementOf(instance);

  function findTag(reference: string): Tag {
    const [first = ""] = reference.split(/[.[]/, 1);
    const isMember = self.type.kind === "struct" && self.type.members.has(first);
    if (!isMember) return tags.find(reference);
    return new Tag(reference, { ...followPath(self, `.${reference}`), address: reference });
  }

  const scope = { variables: [...inputs.map(({ name }) => name), "t"], findTag };
  const compile = (path: Path, source = "") =>
    within(path, () => compileExpression(source, scope).evaluate);
  const assignments = Object.entries(settings.set).map(([reference, source]) => {
    const tag = within(["set", reference], () => findTag(reference));
    if (tag.type.kind === "array" || tag.type.kind === "struct") {
      throw new InputError("name one element or member of it", ["set", reference]);
    }
    return { tag, evaluate: compile(["set", reference], source) };
  });
  const results = outputs.map(({ name, type }) => ({
    type,
    evaluate: compile(["outputs", name], settings.outputs[name]?.expression),
  }));
  if (returns) {
    results.unshift({
      type: returns,
      evaluate: compile(["returns"], settings.returns?.expression),
    });
  }

  return (data, readLength, out) => {
    if (data.remaining !== totalSize(inputs) || readLength < totalSize(results))
      return INVALID_SIZE;
    const values = inputs.map(({ type }) => scalarOf(type.codec.read(data.bytes(sizeOf(type)), 0)));
    values.push(instance.space.logic.time() / 1000);
    for (const { tag, evaluate } of assignments) {
      tag.write(castValue(tag.type, evaluate(values)), "client");
    }
    for (const { type, evaluate } of results) {
      const bytes = Buffer.alloc(sizeOf(type));
      type.codec.write(bytes, 0, castValue(type.data, evaluate(values)));
      out.append(bytes);
    }
    return OK;
  };
}

function totalSize(parameters: readonly { type: PlcType }[]): number {
  return parameters.reduce((sum, { type }) => sum + sizeOf(type), 0);
}

function scalarOf(value: Value): Scalar {
  return typeof value === "bigint" ? Number(value) : (value as Scalar);
}
