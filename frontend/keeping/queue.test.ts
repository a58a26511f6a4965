import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { type Answer, type Change, Queue } from "./queue.ts";

function setUp(t: TestContext, { storage = new Map<string, Change>(), full = false } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const server = { answer: (_: string): Answer["outcome"] => "saved", taken: [] as string[], refused: [] as string[] };
  const open = () =>
    new Queue({
      drawer: {
        put: (key, change) => !full && Boolean(storage.set(key, change)),
        remove: (key) => storage.delete(key),
        entries: () => storage,
      },
      async deliver({ url }) {
        await null;
        const outcome = server.answer(url);
        if (outcome === "saved") server.taken.push(url);
        return { outcome };
      },
      refused: ({ url }) => server.refused.push(url),
      changed() {},
      inTurn: (work) => work(),
    });
  return { server, open, queue: open() };
}

const change = (setting: string) => ({ key: setting.split("=")[0] ?? "", url: setting, fields: [], library: "" });

test("the latest value of each setting is sent, in the order of the last changes, by the next page", async (t) => {
  const { server, queue, open } = setUp(t);
  server.answer = () => "offline";
  for (const setting of ["a=1", "b=1", "a=2"]) queue.add(change(setting));
  await queue.send();
  assert.equal(queue.state, "offline");
  server.answer = () => "saved";
  await open().send();
  assert.deepEqual(server.taken, ["b=1", "a=2"]);
  assert.equal(queue.dirty, false);
});

test("a change made while the last one is on its way is not taken for sent", async (t) => {
  const { server, queue } = setUp(t);
  queue.add(change("a=1"));
  queue.add(change("a=2"));
  await queue.send();
  assert.deepEqual(server.taken, ["a=1", "a=2"]);
});

test("it tries again by itself", async (t) => {
  const { server, queue } = setUp(t);
  server.answer = () => "signed-out";
  queue.add(change("a=1"));
  await queue.send();
  server.answer = () => "saved";
  t.mock.timers.tick(1000);
  await new Promise(setImmediate);
  assert.deepEqual([queue.state, server.taken], ["saved", ["a=1"]]);
});

test("a refusal holds up nothing, and a failure holds up the rest until it is discarded", async (t) => {
  const { server, queue } = setUp(t);
  server.answer = (url) => (url === "a=1" ? "refused" : url === "b=1" ? "failing" : "saved");
  for (const setting of ["a=1", "b=1", "c=1"]) queue.add(change(setting));
  await queue.send();
  assert.deepEqual([queue.state, server.refused, server.taken], ["failing", ["a=1"], []]);
  queue.discardFirst("");
  await queue.send();
  assert.deepEqual([queue.state, server.refused, server.taken], ["saved", ["a=1", "b=1"], ["c=1"]]);
});

test("half-typed words are kept, and sent only once they are finished", async (t) => {
  const { server, queue, open } = setUp(t);
  queue.add(change("a=htt"), { unfinished: true });
  await queue.send();
  assert.deepEqual([server.taken, open().dirty], [[], true]);
  queue.finish();
  await queue.send();
  assert.deepEqual(server.taken, ["a=htt"]);
});

test("with storage full, changes wait in the page, which says so", async (t) => {
  const { server, queue } = setUp(t, { full: true });
  server.answer = () => "offline";
  queue.add(change("a=1"));
  await queue.send();
  assert.deepEqual([queue.dirty, queue.stored], [true, false]);
  server.answer = () => "saved";
  await queue.send();
  assert.deepEqual([server.taken, queue.stored], [["a=1"], true]);
});
