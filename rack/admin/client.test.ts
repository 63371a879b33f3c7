import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { AdminError, connect } from "./client.ts";

const BASE = "http://127.0.0.1:9401/behind/a/proxy";
const server = setupServer();

beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

it("sends its token, and keeps a tag's name as text in the path", async () => {
  const echo = async ({ request }) =>
    HttpResponse.json({
      url: request.url,
      token: request.headers.get("authorization"),
      body: await request.text(),
    });
  server.use(http.put(`${BASE}/api/tags/*`, echo));
  expect(
    await connect(BASE, { token: "t" }).setTag("a/../b?c#d", [1n, Number.POSITIVE_INFINITY]),
  ).toEqual({
    url: `${BASE}/api/tags/a%2F..%2Fb%3Fc%23d`,
    token: "Bearer t",
    body: '{"value":["1","Infinity"]}',
  });
});

it.each([
  [
    "another server",
    () => HttpResponse.html("<h1>Bad Gateway</h1>", { status: 502 }),
    "not as an admin port does",
    502,
  ],
  [
    "another server's page",
    () => HttpResponse.html("<h1>Welcome</h1>"),
    "not as an admin port does",
    200,
  ],
  ["no server", () => HttpResponse.error(), `nothing answers at ${BASE}`, undefined],
])("says so when it reaches %s", async (_name, answer, message, status) => {
  server.use(http.get(`${BASE}/api/info`, answer));
  const error = await connect(BASE)
    .info()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AdminError);
  expect([error.message.includes(message), error.status]).toEqual([true, status]);
});

it("reads events that arrive in any pieces", async () => {
  const bytes = Buffer.from(': hello\n\nevent: change\ndata: {"value":"温"}\n\n');
  const body = ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)));
  server.use(
    http.get(
      `${BASE}/api/events`,
      () => new HttpResponse(body, { headers: { "content-type": "text/event-stream" } }),
    ),
  );
  const seen = [];
  for await (const event of await connect(BASE).events()) seen.push(event);
  expect(seen).toEqual([{ value: "温" }]);
});
