import { dot, listed } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./poly-regression.t2?raw";

type Given = { x: number[]; y: number[]; a: number; b: number; c: number };

export const polyRegression: Workload<Given> = {
  id: "poly-regression",
  suite: "vip",
  title: "Polynomial regression residuals",
  description: "The residuals of packed points against an encrypted parabola.",
  class: "low complexity: linear, deep",
  secret: "The points and the parabola",
  public: "The number of points",
  departures: ["The paper gives no size, so this has the linear regression's."],
  variants: integerAndReal(source, { small: size("8192 points", { N: 8192 }) }),
  reference: ({ x, y, a, b, c }) => y.map((value, i) => value - (a * x[i] ** 2 + b * x[i] + c)),
  known: [{ constants: { N: 3 }, inputs: { x: [0, 1, 2], y: [3, 6, 11], a: 1, b: 2, c: 3 }, values: [0, 0, 0] }],
  answers: (residuals) => [["Mean squared error", listed([dot(residuals, residuals) / residuals.length], 5)]],
};
