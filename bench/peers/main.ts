import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Peer } from "./peer.js";
import { medianTime, printHeading, printRatio } from "./timing.js";

interface Job {
  peer: Peer;
  count: number;
}

class UsageError extends Error {}

async function loadPeers(): Promise<Peer[]> {
  const folder = new URL("cases/", import.meta.url);
  const modules = readdirSync(folder).map(
    (file) => import(new URL(file, folder).href) as Promise<{ peers: Peer[] }>,
  );
  return (await Promise.all(modules)).flatMap((module) => module.peers);
}

function parseJobs(argument: string, peers: Peer[]): Job[] {
  const [, name, count] = /^([^:]+)(?::([1-9]\d*))?$/.exec(argument) ?? [];
  const peer = peers.find((candidate) => candidate.name === name);
  if (!peer) {
    const names = peers.map((candidate) => candidate.name).join(", ");
    throw new UsageError(`'${argument}' is not CASE or CASE:COUNT, with a case from: ${names}.`);
  }
  return (count ? [Number(count)] : peer.counts).map((each) => ({ peer, count: each }));
}

function timeMote(label: string): number {
  const program = process.env.MOTE_BENCH ?? "mote-bench";
  const run = spawnSync(program, [label], { encoding: "utf8" });
  if (run.error) {
    throw new Error(`${program} cannot be run (${run.error.message}); build it with make.`);
  }
  const line = run.stdout.split("\n").find((each) => each.startsWith(`${label} `));
  if (run.status !== 0 || !line) {
    throw new Error(`mote-bench ${label} failed:\n${run.stderr}`);
  }
  return Number(line.split(" ")[1]);
}

async function main(given: string[]): Promise<void> {
  const peers = await loadPeers();
  const wanted = given.length > 0 ? given : peers.map((peer) => peer.name);
  const jobs = wanted.flatMap((argument) => parseJobs(argument, peers));
  printHeading();
  for (const job of jobs) {
    const label = `${job.peer.name}:${job.count}`;
    printRatio(label, job.peer.library, timeMote(label), medianTime(job.peer.prepare(job.count)));
  }
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
