// Riposte beside its yardsticks, in alternating runs: a hard-coded engine, Showdown, a server of fixed bytes, the disk.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, fdatasyncSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { binary } from "../service/support/command.mjs";
import { sqlite } from "../service/support/played.mjs";
import { eventCost, GROWTHS } from "./growths.mjs";
import { cpu, proc } from "./processes.mjs";
import { playShowdown } from "./showdown.mjs";
import { postSkirmishes, withSkirmishService } from "./skirmish.mjs";
import { alternate, countInstructions, outputOf, program, typical, WORKLOADS } from "./workloads.mjs";

const seconds = Number(process.env.BENCH_SECONDS ?? 4);
const match = WORKLOADS["reference match"];

/** Battles a second, of CPU time and by the clock, starting the process included. */
function rates(battles, ...command) {
  const { status, stderr } = spawnSync("time", ["--format", "%e %U %S", ...command.map(String)], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  const [elapsed, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { cpu: battles / (user + system), clock: battles / elapsed };
}

const simulation = ([battle, rules], runs, threads) =>
  [binary, "simulate", battle, ...(rules ? ["--ruleset", rules] : []), "--runs", runs, "--threads", threads];
const simulate = (files, runs, threads) => () => rates(runs, ...simulation(files, runs, threads));

/** What the machine's second core is worth: the same work in two processes that share nothing. */
const simulateApart = (files, runs) => () =>
  rates(runs, "sh", "-c", '"$@" & "$@" && wait $!', "sh", ...simulation(files, runs / 2, 1));

async function measureEngines() {
  const request = JSON.parse(readFileSync(match[0], "utf8"));
  const { checksum } = playShowdown(request, 300);
  assert.equal(Number(outputOf(program("handcoded"), 300)), checksum, "the hard-coded engine plays another match");
  return alternate({
    showdown: () => playShowdown(request, 100).perCpuSecond,
    handcoded: () => rates(1e6, program("handcoded"), 1e6).cpu,
    match: simulate(match, 100_000, 1),
    twoThreads: simulate(match, 200_000, 2),
    twoProcesses: simulateApart(match, 200_000),
    skirmish: simulate(WORKLOADS.skirmish, 30_000, 1),
    dungeon: simulate(WORKLOADS.dungeon, 10_000, 1),
  });
}

/** A simulated battle's instructions, over those that it took in release 0.1.0. */
function instructionsOverFirstRelease(name) {
  const FIRST_RELEASE = { skirmish: 282_698, dungeon: 903_789 };
  const { instructions } = countInstructions("simulate", 100, WORKLOADS[name]);
  return Number((instructions / 100 / FIRST_RELEASE[name]).toPrecision(3));
}

/** Forking a skirmish in mid-fight, over playing a whole one with no log. */
function forkOverWhole() {
  const flags = ["--benchmark_filter=skirmish_(rerun|fork)", "--benchmark_format=json"];
  const { benchmarks } = JSON.parse(outputOf(program("bench_library"), ...flags));
  const time = (name) => benchmarks.find((each) => each.name.includes(name)).cpu_time;
  return Number((time("fork") / time("rerun")).toPrecision(3));
}

/** The time for an event of a resolved skirmish at ten times these, over that before. */
async function growth(things) {
  const [, grow] = Object.entries(GROWTHS).find(([name]) => name.startsWith(things));
  const [small, large] = [1, 10].map((scale) => eventCost(grow, scale, "resolve").time);
  return typical(await alternate({ small, large }), (round) => round.large / round.small);
}

/** The p99, in milliseconds, of writing about one commit's pages into a file that has room, and syncing them. */
function syncTime(folder) {
  const commit = Buffer.alloc(8 * 4096, 1);
  const file = openSync(join(folder, "sync"), "w");
  const pass = () =>
    Array.from({ length: 500 }, (_, i) => {
      const start = performance.now();
      writeSync(file, commit, 0, commit.length, i * commit.length);
      fdatasyncSync(file);
      return performance.now() - start;
    });
  pass();
  const times = pass().sort((a, b) => a - b);
  closeSync(file);
  return times[Math.floor(times.length * 0.99)];
}

/** Answers a second on 32 connections, and the server's CPU time for each in microseconds. */
async function underLoad(url, pid) {
  const before = cpu(pid);
  const { "battles/s": rate } = await postSkirmishes(url, 32, seconds);
  return { rate, cpu: (cpu(pid) - before) / (rate * seconds) };
}

async function measureService() {
  let figures;
  await withSkirmishService([], async (service) => {
    const { "bytes/answer": bytes } = await postSkirmishes(service.url, 32, 1);
    const fixed = spawn(program("fixed_server"), [`${bytes}`], { stdio: ["ignore", "pipe", "inherit"] });
    try {
      const fixedUrl = `http://127.0.0.1:${Number((await once(fixed.stdout, "data"))[0])}`;
      const rounds = await alternate({
        fixed: () => underLoad(fixedUrl, fixed.pid),
        posted: () => underLoad(service.url, service.process.pid),
        latency: async () => (await postSkirmishes(service.url, 1, seconds))["p99 ms"],
        sync: () => syncTime(service.folder),
      });
      const peakKilobytes = proc(service.process.pid, "status").match(/VmHWM:\s*(\d+)/)[1];
      await service.stop();
      const disk = statSync(service.database).size / Number(sqlite(service, "SELECT count(*) FROM battles"));
      figures = { rounds, disk: Math.round(disk), memory: Math.round((peakKilobytes * 1024) / 1e6) };
    } finally {
      fixed.kill();
    }
  });
  return figures;
}

const engines = await measureEngines();
const { rounds, disk, memory } = await measureService();

console.table({
  "Showdown, battles/CPU s": typical(engines, (round) => round.showdown),
  "hard-coded, battles/CPU s": typical(engines, (round) => round.handcoded),
  "reference match, battles/CPU s": typical(engines, (round) => round.match.cpu),
  "skirmish, battles/CPU s": typical(engines, (round) => round.skirmish.cpu),
  "dungeon, battles/CPU s": typical(engines, (round) => round.dungeon.cpu),
  "two processes, over one": typical(engines, (round) => round.twoProcesses.clock / round.match.clock),
  "fixed bytes, answers/s": typical(rounds, (round) => round.fixed.rate),
  "fixed bytes, CPU µs each": typical(rounds, (round) => round.fixed.cpu),
  "durable skirmishes/s": typical(rounds, (round) => round.posted.rate),
  "durable skirmishes, CPU µs each": typical(rounds, (round) => round.posted.cpu),
  "one client's p99, ms": typical(rounds, (round) => round.latency),
  "the disk's sync, p99, ms": typical(rounds, (round) => round.sync),
});

function line(result, must, aim) {
  const reaches = (goal) => (aim > must ? result >= goal : result <= goal);
  return { result, must, aim, reaches: reaches(aim) ? "aim" : reaches(must) ? "must" : "neither" };
}

console.table({
  "reference match, over hard-coded": line(typical(engines, (round) => round.match.cpu / round.handcoded), 0.17, 0.42),
  "reference match, over Showdown": line(typical(engines, (round) => round.match.cpu / round.showdown), 1000, 3600),
  "skirmish, instructions over 0.1.0's": line(instructionsOverFirstRelease("skirmish"), 0.6, 0.33),
  "dungeon, instructions over 0.1.0's": line(instructionsOverFirstRelease("dungeon"), 0.6, 0.33),
  "a fork, over a whole battle": line(forkOverWhole(), 0.05, 0.01),
  "an event at ten times the units": line(await growth("units"), 1.5, 1.1),
  "an event at ten times the passives": line(await growth("passives"), 1.5, 1.1),
  "two threads, over one": line(typical(engines, (round) => round.twoThreads.clock / round.match.clock), 1.8, 1.95),
  "durable skirmishes, over fixed bytes": line(typical(rounds, (round) => round.posted.rate / round.fixed.rate), 0.2, 0.5),
  "one client's p99 less the sync, ms": line(typical(rounds, (round) => round.latency - round.sync), 2.5, 1),
  "disk for a skirmish, bytes": line(disk, 3500, 2000),
  "the service's peak memory, MB": line(memory, 100, 50),
});
