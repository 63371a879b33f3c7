import { toJsonSchema } from "../../core/profile/json-schema.ts";
import { VERSION } from "../installation.ts";
import type { Route } from "./routes.ts";
import type { Guard } from "./server.ts";

const PROBLEM = {
  description: "What was wrong, and in which fields",
  content: {
    "application/problem+json": {
      schema: {
        type: "object",
        required: ["status", "detail"],
        properties: {
          title: { type: "string" },
          status: { type: "integer" },
          detail: { type: "string" },
          errors: {
            type: "array",
            items: {
              type: "object",
              properties: { field: { type: "string" }, message: { type: "string" } },
            },
          },
        },
      },
    },
  },
};

export function openApiDocument(title: string, routes: readonly Route[], guard: Guard): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method]: describeRoute(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title, version: VERSION },
    paths,
    security: guard.token === undefined ? [] : [{ token: [] }],
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { problem: PROBLEM },
    },
  };
}

function describeRoute({ path, summary, query, body, status = 200, produces }: Route): object {
  const key = /\{(\w+)\}/.exec(path)?.[1];
  const queryProperties = (query ? toJsonSchema(query).properties : {}) as Record<string, object>;
  const content = produces
    ? { [produces]: {} }
    : { "application/json": { schema: { type: "object" } } };
  return {
    summary,
    parameters: [
      ...(key ? [{ name: key, in: "path", required: true, schema: { type: "string" } }] : []),
      ...Object.entries(queryProperties).map(([name, schema]) => ({ name, in: "query", schema })),
    ],
    requestBody: body && { content: { "application/json": { schema: toJsonSchema(body) } } },
    responses: {
      [status]: { description: summary, content: status === 204 ? undefined : content },
      default: { $ref: "#/components/responses/problem" },
    },
  };
}
