// The explorer's trainer beside ConvNetJS's, on the same networks and batches. Its package has no Adam, so it
// gets the nearest, Adadelta. Run it as node benchmarks/explorer.js
import convnet from "convnetjs";
import { packed, randomFrom, Session, startingLayers } from "../nettopo/explorer/session.js";

const BATCH = 64;
const random = randomFrom(0);
const rows = Array.from({ length: 600 }, () => [2 * random() - 1, 2 * random() - 1]);
const sample = { points: packed(rows), labels: rows.map((row) => Number(Math.hypot(...row) > 0.6)) };

/** Seconds for a million samples, at best of three. */
function timed(step) {
  const once = () => {
    const start = performance.now();
    for (let count = 0; count < 3000; count++) step();
    return (1000 * (performance.now() - start)) / 3000 / BATCH;
  };
  return Math.min(once(), once(), once());
}

for (const hidden of [[3], [2, 2, 2], [8, 8, 8, 8, 8, 8]]) {
  const session = new Session(startingLayers([2, ...hidden, 1], "tanh", random), sample, sample, random);
  const network = new convnet.Net();
  network.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
    ...hidden.map((width) => ({ type: "fc", num_neurons: width, activation: "tanh" })),
    { type: "softmax", num_classes: 2 },
  ]);
  const trainer = new convnet.Trainer(network, { method: "adadelta", batch_size: BATCH });
  const volumes = rows.map((row) => new convnet.Vol(row));
  const theirs = timed(() => {
    for (let count = 0; count < BATCH; count++) {
      const row = Math.floor(random() * rows.length);
      trainer.train(volumes[row], sample.labels[row]);
    }
  });
  console.log(
    hidden.join("-"),
    timed(() => session.step(0.02, 0.002)),
    theirs,
  );
}
