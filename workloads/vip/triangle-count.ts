import { binary, integer, size, type Workload } from "../catalogue/workload.ts";
import source from "./triangle-count.t2?raw";

type Given = { VERTICES: number; edges: number[] };

const SIZES = { small: size("4 vertices", { VERTICES: 4 }), server: size("13 vertices", { VERTICES: 13 }) };

export const triangleCount: Workload<Given> = {
  id: "triangle-count",
  suite: "vip",
  title: "Triangle count",
  description: "The trace of the cube of a graph's adjacency matrix, which the client divides by 6.",
  class: "low complexity: linear, deep",
  secret: "Which vertices are joined",
  public: "The number of vertices",
  departures: ["The client does the division.", "Integers are as wide as their ranges need, and not 32 bits."],
  variants: [integer(source, SIZES), binary(source, SIZES)],
  reference({ VERTICES, edges }) {
    const edge = (i: number, j: number): number => edges[(i * (i - 1)) / 2 + j];
    let triangles = 0;
    for (let i = 0; i < VERTICES; i++) {
      for (let j = 0; j < i; j++) for (let k = 0; k < j; k++) triangles += edge(i, j) * edge(i, k) * edge(j, k);
    }
    return [6 * triangles];
  },
  known: [{ inputs: { edges: [1, 1, 1, 1, 1, 1] }, values: [6 * 4] }],
  answers: ([trace]) => [["Triangles", `${trace / 6}`]],
};
