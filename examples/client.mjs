// Plays a morning of the allotment through `storyday serve`: node examples/client.mjs
// Arguments, if any, are the command that starts storyday.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const world = fileURLToPath(new URL("allotment.yaml", import.meta.url));
const [program = "storyday", ...flags] = process.argv.slice(2);
const server = spawn(program, [...flags, "serve", world, "--roaming", "Wren"], {
  stdio: ["pipe", "pipe", "inherit"],
});

// Each reply has the id of its request, so several requests can be on their way at once.
const waiting = new Map();
let lastId = 0;

function send(request) {
  const id = ++lastId;
  server.stdin.write(JSON.stringify({ id, ...request }) + "\n");
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

createInterface({ input: server.stdout }).on("line", (line) => {
  const reply = JSON.parse(line);
  for (const event of reply.events ?? []) {
    const isNews = event.event === "start" && event.seen_by.includes("Wren");
    if (isNews) console.log(`${event.time}  ${event.text}`);
  }
  const { resolve, reject } = waiting.get(reply.id);
  waiting.delete(reply.id);
  reply.error ? reject(new Error(`${reply.error}. ${reply.hint ?? ""}`)) : resolve(reply);
});

const value = async (expression) => (await send({ do: "value", expression })).value;

const { requests } = await send({ do: "hello" });
if (!requests.includes("attempt")) throw new Error("This needs a newer storyday.");

// Wren turns down all tea. Whenever she is idle, she sells her beans or does what looks best.
for (let minutes = 0; minutes < 4 * 60; minutes += 10) {
  if (await value("Wren.doing is nothing and Wren.place is not nowhere")) {
    const sale = await send({ do: "attempt", who: "Wren", action: "sell beans" });
    const { options: [best] } = await send({ do: "options", who: "Wren" });
    if (!sale.ok && best.possible) {
      await send({ do: "attempt", who: "Wren", action: best.action, roles: best.roles });
    }
  }
  const onward = { do: "advance", until: (minutes + 10) * 60 };
  while ((await send(onward)).question) await send({ do: "answer", accept: false });
}

const { save } = await send({ do: "save" });
await send({ do: "restore", save });
console.log(`Wren has ${await value("Wren.coins")} coins.`);
server.stdin.end();
