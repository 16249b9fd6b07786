// Plays knockouts in brackets-manager. It reads a JSON list of jobs, and writes what happened in each.
// A job has `entrants`, `double` and `salt`. Entrants are their seeds, and `firstWins` decides every match.

const { readFileSync } = require("node:fs");
const { BracketsManager } = require("brackets-manager");
const { InMemoryDatabase } = require("brackets-memory-db");

const READY = 2;

/** The same as `first_wins` in brackets_manager.py. */
function firstWins(first, second, salt) {
  const [low, high] = [Math.min(first, second), Math.max(first, second)];
  const lowWins = ((low * 7919 + high * 104729 + salt * 31) ** 2 % 1009) % 2 === 0;
  return lowWins === (first === low);
}

async function play({ entrants, double, salt }) {
  const start = performance.now();
  const storage = new InMemoryDatabase();
  const manager = new BracketsManager(storage);
  const size = 2 ** Math.ceil(Math.log2(entrants));
  await manager.create.stage({
    tournamentId: 0,
    name: "Cup",
    type: double ? "double_elimination" : "single_elimination",
    seeding: Array.from({ length: size }, (_, at) => (at < entrants ? String(at + 1) : null)),
    settings: double ? { grandFinal: "simple" } : {},
  });
  const seeds = new Map((await storage.select("participant")).map((each) => [each.id, Number(each.name)]));
  const rounds = new Map((await storage.select("round")).map((each) => [each.id, each.number]));
  const matches = [];
  for (;;) {
    const ready = await storage.select("match", { status: READY });
    if (!ready.length) return { matches, seconds: (performance.now() - start) / 1000 };
    for (const match of ready) {
      const sides = [seeds.get(match.opponent1.id), seeds.get(match.opponent2.id)];
      matches.push([match.group_id, rounds.get(match.round_id), match.number, ...sides]);
      const winner = firstWins(...sides, salt) ? "opponent1" : "opponent2";
      await manager.update.match({ id: match.id, [winner]: { result: "win" } });
    }
  }
}

async function main() {
  const played = [];
  for (const job of JSON.parse(readFileSync(0, "utf8"))) played.push(await play(job));
  console.log(JSON.stringify(played));
}

main();
