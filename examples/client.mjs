// Plays a morning of the allotment through `storyday serve`: node examples/client.mjs
// Arguments, if any, are the command that starts storyday.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const world = fileURLToPath(new URL("allotment.yaml", import.meta.url));
const [program = "storyday", ...flags] = process.argv.slice(2);
const server = spawn(program, [...flags, "serve", world, "--as", "Wren"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

async function send(request) {
  server.stdin.write(JSON.stringify(request) + "\n");
  const reply = JSON.parse((await replies.next()).value);
  if (reply.error) throw new Error(reply.error);
  for (const event of reply.events ?? []) {
    if (event.event === "start") console.log(`${event.time}  ${event.text}`);
  }
  return reply;
}

// Wren turns down all tea, and sells her beans as soon as she can.
function decide({ kind, options }) {
  if (kind === "invitation") return { accept: false };
  return { option: Math.max(0, options.findIndex((option) => option.action === "sell beans")) };
}

const morning = { do: "advance", until: "day 1 12:00" };
for (let reply = await send(morning); reply.question; reply = await send(morning)) {
  await send({ do: "answer", ...decide(reply.question) });
}

const { save } = await send({ do: "save" });
await send({ do: "restore", save });
const { characters } = await send({ do: "state" });
console.log(`Wren has ${characters.Wren.stats.coins} coins.`);
server.stdin.end();
