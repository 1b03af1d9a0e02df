import { argumentOf, arityOf, type Circuit, Op, operandOf, promiseAt, typeOf } from "../../circuit/circuit.ts";
import { rotatesWithinList, slotLayout } from "../../circuit/slots.ts";
import { integerOperation } from "../../clear/integers.ts";
import { realOperation } from "../../clear/real-operations.ts";
import { modulusOf, type Scalar, wrapTo } from "../../common/meaning.ts";
import { rewriteCircuit } from "./rewrite.ts";

/** The position of the operand that an operation comes to, or a whole number. */
type Identity = { operand: number } | { whole: number } | undefined;

function ofEqualOperands(op: Op): Identity {
  if (op === Op.and || op === Op.or) return { operand: 0 };
  if (op === Op.equal || op === Op.lessOrEqual) return { whole: 1 };
  return [Op.subtract, Op.xor, Op.notEqual, Op.less].includes(op) ? { whole: 0 } : undefined;
}

/** `a` and `b` are the first two operands' values, where they are public. */
function ofPublicOperand(op: Op, a: number, b: number): Identity {
  switch (op) {
    case Op.add:
    case Op.or:
    case Op.xor:
      return a === 0 || b === 0 ? { operand: Number(a === 0) } : undefined;
    case Op.subtract:
      return b === 0 ? { operand: 0 } : undefined;
    case Op.and:
      return a === 0 || b === 0 ? { whole: 0 } : undefined;
    case Op.multiply:
      if (a === 0 || b === 0) return { whole: 0 };
      return a === 1 || b === 1 ? { operand: Number(a === 1) } : undefined;
    case Op.select:
      return a === 0 || a === 1 ? { operand: 2 - a } : undefined;
    default:
      return undefined;
  }
}

/** Works out what is public, and drops what changes nothing: (2 + 3)·x + y·0 becomes 5·x. No input's value is read. */
export function foldConstants(circuit: Circuit): Circuit {
  const [isReal, modulus] = [circuit.meaning.kind === "real", modulusOf(circuit.meaning)];
  const operate = integerOperation(circuit);
  // Where rotation wraps round a list, even a list that is multiplied by zero gives its length to the result.
  const lengths = rotatesWithinList(circuit) && circuit.ops.includes(Op.rotate) ? slotLayout(circuit).lengths : [];

  function evaluate(node: number, values: Scalar[]): Scalar {
    if (circuit.ops[node] === Op.rotate) return values[0];
    if (isReal) return realOperation(circuit.ops[node], values as number[]) + 0;
    const [result, type] = [operate(node, values as bigint[]), typeOf(circuit, node)];
    return type ? wrapTo(type, result) : modulus ? result % modulus : result;
  }

  return rewriteCircuit(circuit, (out, node) => {
    const [op, arity] = [circuit.ops[node], arityOf(circuit.ops[node])];
    if (arity === 0 || op === Op.sumSlots || promiseAt(circuit, node)) return out.copy();
    const values: (Scalar | undefined)[] = [];
    for (let i = 0; i < arity; i++) values.push(out.builder.constantAt(out.field(i)));
    if (!values.includes(undefined)) return out.constant(evaluate(node, values as Scalar[]));
    if (isReal && op === Op.divide) return out.emit(Op.multiply, out.field(0), out.constant(1 / Number(values[1])));

    let identity = ofPublicOperand(op, Number(values[0]), Number(values[1]));
    if (arity === 2 && out.field(0) === out.field(1)) identity = ofEqualOperands(op);
    if (op === Op.select && out.field(1) === out.field(2)) identity = { operand: 1 };
    if (op >= Op.shiftLeft && op <= Op.rotate && argumentOf(circuit, node) === 0) identity = { operand: 0 };
    if (!identity) return out.copy();
    if ("whole" in identity) {
      return lengths[node] ? out.copy() : out.constant(isReal ? identity.whole : BigInt(identity.whole));
    }
    const kept = operandOf(circuit, node, identity.operand);
    const isAlike = typeOf(circuit, kept) === typeOf(circuit, node) && lengths[kept] === lengths[node];
    return isAlike ? out.renamed[kept] : out.copy();
  });
}
