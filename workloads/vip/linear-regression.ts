import { dot, listed } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./linear-regression.t2?raw";

type Given = { x: number[]; y: number[]; slope: number; intercept: number };

export const linearRegression: Workload<Given> = {
  id: "linear-regression",
  suite: "vip",
  title: "Linear regression residuals",
  description: "The residuals of packed points against an encrypted line.",
  class: "low complexity: linear, shallow",
  secret: "The points and the line",
  public: "The number of points",
  departures: [],
  variants: integerAndReal(source, { small: size("8192 points", { N: 8192 }) }),
  reference: ({ x, y, slope, intercept }) => y.map((value, i) => value - slope * x[i] - intercept),
  known: [{ constants: { N: 3 }, inputs: { x: [0, 1, 2], y: [1, 2, 3], slope: 1, intercept: 1 }, values: [0, 0, 0] }],
  answers: (residuals) => [["Mean squared error", listed([dot(residuals, residuals) / residuals.length], 5)]],
};
