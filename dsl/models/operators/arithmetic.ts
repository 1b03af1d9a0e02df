/** These operators work element by element, or multiply matrices. */

import { FUNCTION_OF, type FunctionName, type Sign } from "../layers.ts";
import type { Node, Operator } from "../node.ts";
import { type Computed, type Constant, isConstant, listOf, type Tensor, transposed } from "../tensors.ts";
import { applied, combined, dense, layerOn, scalar } from "./building.ts";
import { reduced } from "./reducing.ts";

function binary(sign: Sign): Operator {
  return (node) => combined(node, sign, node.input(0), node.input(1));
}

function unary(name: FunctionName): Operator {
  return (node) => {
    const x = node.input(0);
    return isConstant(x) ? { ...x, numbers: x.numbers.map((number) => FUNCTION_OF[name](number)) } : applied(name, x);
  };
}

function power(node: Node): Tensor {
  const [x, { numbers, shape: own }] = [node.input(0), node.constant(1)];
  const [exponent, shape] = [numbers[0], [...own.slice(x.shape.length).fill(1), ...x.shape]];
  if (numbers.length === 0 || numbers.some((other) => other !== exponent)) node.lacks("with several exponents");
  if (isConstant(x)) return { shape, numbers: x.numbers.map((number) => number ** exponent) };
  return exponent === 1 ? x : layerOn([x], shape, { kind: "power", exponent });
}

/** Exchanges the last two dimensions. */
function flipped(tensor: Tensor): Tensor {
  const rank = tensor.shape.length;
  return transposed(tensor, [...listOf(rank - 2, (axis) => axis), rank - 1, rank - 2]);
}

function timesWeights(node: Node, x: Computed, weights: Constant): Computed {
  const { numbers } = flipped(weights) as Constant;
  return dense(
    node,
    x,
    numbers,
    listOf(weights.shape[1], () => 0),
  );
}

/** Both have two dimensions at least. */
function matrixProduct(node: Node, a: Tensor, b: Tensor): Tensor {
  node.require(a.shape.at(-1) === b.shape.at(-2), `has the shapes [${a.shape}] and [${b.shape}], which do not fit`);
  if (!isConstant(a) && isConstant(b) && b.shape.length === 2) return timesWeights(node, a, b);
  if (!isConstant(b) && isConstant(a) && a.shape.length === 2)
    return flipped(timesWeights(node, flipped(b) as Computed, flipped(a) as Constant));
  const [rows, columns] = [a, flipped(b)].map((each, i) => ({ ...each, shape: each.shape.toSpliced(-1 - i, 0, 1) }));
  const products = combined(node, "*", rows, columns);
  const sums = reduced("sums", products, [products.shape.length - 1]);
  return { ...sums, shape: sums.shape.slice(0, -1) };
}

/** As in NumPy, a vector counts as a row on the left and as a column on the right, and that dimension is then dropped. */
function matMul(node: Node): Tensor {
  const [a, b] = [node.input(0), node.input(1)];
  node.require(a.shape.length > 0 && b.shape.length > 0, "multiplies a single number");
  const [isRow, isColumn] = [a.shape.length === 1, b.shape.length === 1];
  const product = matrixProduct(
    node,
    isRow ? { ...a, shape: [1, ...a.shape] } : a,
    isColumn ? { ...b, shape: [...b.shape, 1] } : b,
  );
  const [rows, columns] = product.shape.slice(-2);
  return {
    ...product,
    shape: [...product.shape.slice(0, -2), ...(isRow ? [] : [rows]), ...(isColumn ? [] : [columns])],
  };
}

function gemm(node: Node): Tensor {
  const [a, b] = ["transA", "transB"].map((name, i) => {
    node.require(node.input(i).shape.length === 2, "has an input that is no matrix");
    return node.integer(name, 0) ? flipped(node.input(i)) : node.input(i);
  });
  const [alpha, beta, addend] = [scalar(node.float("alpha", 1)), scalar(node.float("beta", 1)), node.inputs[2]];
  const product = combined(node, "*", matrixProduct(node, a, b), alpha);
  return addend ? combined(node, "+", product, combined(node, "*", addend, beta)) : product;
}

function batchNormalization(node: Node): Tensor {
  node.ignore("momentum");
  node.choice("training_mode", [0]);
  node.choice("spatial", [1]);
  const [x, epsilon] = [node.input(0), node.float("epsilon", 1e-5)];
  const [gain, bias, mean, variance] = [1, 2, 3, 4].map((position) => node.constant(position).numbers);
  node.require(
    [gain, bias, mean, variance].every(({ length }) => length === x.shape[1]),
    "does not have a value for each channel",
  );
  const shape = [gain.length, ...x.shape.slice(2).fill(1)];
  const scale = gain.map((factor, i) => factor / Math.sqrt(variance[i] + epsilon));
  const shift = bias.map((addend, i) => addend - mean[i] * scale[i]);
  return combined(node, "+", combined(node, "*", x, { shape, numbers: scale }), { shape, numbers: shift });
}

export const ARITHMETIC_OPERATORS: Record<string, Operator> = {
  Add: binary("+"),
  Sub: binary("-"),
  Mul: binary("*"),
  Div: binary("/"),
  Sum: (node) =>
    node.inputs.slice(1).reduce<Tensor>((sum, _, i) => combined(node, "+", sum, node.input(i + 1)), node.input(0)),
  Neg: (node) => combined(node, "*", node.input(0), scalar(-1)),
  Pow: power,
  Abs: unary("abs"),
  Relu: unary("relu"),
  Sigmoid: unary("sigmoid"),
  Tanh: unary("tanh"),
  MatMul: matMul,
  Gemm: gemm,
  BatchNormalization: batchNormalization,
};
