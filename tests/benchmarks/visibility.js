// Times npm's visibility-polygon. Reads {segments, eyes} from standard input and writes {times, polygons}.
const { compute } = require("visibility-polygon");
const { segments, eyes } = JSON.parse(require("fs").readFileSync(0, "utf8"));

eyes.slice(0, 10).forEach((eye) => compute(eye, segments)); // lets the JIT warm up
const times = [];
const polygons = eyes.map((eye) => {
  const start = performance.now();
  const polygon = compute(eye, segments);
  times.push(performance.now() - start);
  return polygon;
});
console.log(JSON.stringify({ times, polygons }));
