// The nearest that three.quarks has to the emitter of bench/emitter.c: a constant force, a speed
// limit for the drag, and point gravity for the vortex, with the same births and deaths. It steps
// the particles only, and fills no buffers to draw them.
import { MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import type { Peer } from "../peer.js";

const DT = 1 / 60;
const MEAN_LIFE = 2;

function prepare(count: number, births: boolean): () => unknown {
  const burst = {
    time: 0,
    count: new quarks.ConstantValue(count),
    cycle: 1,
    interval: 1,
    probability: 1,
  };
  const limit = new quarks.PiecewiseBezier([[new quarks.Bezier(2, 2, 2, 2), 0]]);
  const system = new quarks.ParticleSystem({
    duration: 1e6,
    looping: true,
    worldSpace: true,
    material: new MeshBasicMaterial(),
    shape: new quarks.SphereEmitter({ radius: 1 }),
    emissionOverTime: new quarks.ConstantValue(births ? count / MEAN_LIFE : 0),
    emissionBursts: births ? [] : [burst],
    startLife: births ? new quarks.IntervalValue(1.5, 2.5) : new quarks.ConstantValue(1e6),
    startSpeed: new quarks.IntervalValue(1, 3),
    behaviors: [
      new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(1)),
      new quarks.LimitSpeedOverLife(limit, 0.3),
      new quarks.GravityForce(new quarks.Vector3(0, 0, 0), 3),
    ],
  });
  new Scene().add(system.emitter);
  // `update` is private in its types: the batch renderer calls it before it fills its buffers.
  const stepper = system as unknown as { update(dt: number): void };
  for (let step = 0; step < (births ? 3 / DT : 1); step++) {
    stepper.update(DT);
  }
  if (Math.abs(system.particleNum / count - 1) > 0.05) {
    throw new Error(`three.quarks has ${system.particleNum} particles; expected about ${count}.`);
  }
  return () => {
    stepper.update(DT);
  };
}

function peer(name: string, births: boolean): Peer {
  return {
    name,
    library: "three.quarks",
    counts: [100000],
    prepare: (count) => prepare(count, births),
  };
}

// Turbulence is held against the same three forces.
export const peers: Peer[] = [
  peer("emitter-cpu", false),
  peer("emitter-births-cpu", true),
  peer("turbulence-cpu", false),
];
