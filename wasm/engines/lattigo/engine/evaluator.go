package main

import (
	"math"
	"math/big"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

const (
	opAdd = iota
	opSubtract
	opNegate
	opMultiply
	opRelinearize
	opAddInteger
	opMultiplyInteger
	opAddReal
	opMultiplyReal
	opMultiplySlots
	opRescale
	opDropPrimes
	opRotate
	opBootstrap
	opAddSlots = 21
)

type operation struct {
	opcode   uint32
	operands []*rlwe.Ciphertext
	// This is the last use of the first operand, so it may be overwritten.
	ownsFirst bool
	slots
}

// What Lattigo's integer and CKKS evaluators share.
type arithmetic interface {
	Add(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Sub(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Mul(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Relinearize(a, out *rlwe.Ciphertext) error
	Rescale(a, out *rlwe.Ciphertext) error
	Automorphism(a *rlwe.Ciphertext, element uint64, out *rlwe.Ciphertext) error
	DecomposeNTT(levelQ, levelP, primes int, part ring.Poly, isNTT bool, digits []ringqp.Poly)
	AutomorphismHoisted(level int, a *rlwe.Ciphertext, digits []ringqp.Poly, element uint64, out *rlwe.Ciphertext) error
}

type evaluator struct {
	context      *context
	keys         evaluationKeys
	library      arithmetic
	rescaler     arithmetic
	bootstrapper *bootstrapping.Evaluator
}

func newEvaluator(c *context, keys evaluationKeys) *evaluator {
	e := &evaluator{context: c, keys: keys}
	if c.scheme == schemeCkks {
		e.library = ckks.NewEvaluator(c.reals, keys.switching)
		e.rescaler = e.library
	} else {
		// BFV is BGV with another product, and with a Rescale that does nothing. BGV's drops a prime from either.
		asBgv := bgv.NewEvaluator(c.integers, keys.switching)
		chosen := *asBgv
		chosen.ScaleInvariant = c.scheme == schemeBfv
		e.library, e.rescaler = &chosen, asBgv
	}
	if c.bootstrapping != nil {
		e.bootstrapper = must(bootstrapping.NewEvaluator(*c.bootstrapping, keys.bootstrapping))
	}
	return e
}

// The plan and Lattigo compute the same scale at different precisions. Any larger difference is a fault, never
// papered over.
func roundScaleAsPlanned(value *rlwe.Ciphertext, planned float64) {
	if math.Abs(value.Scale.Float64()/planned-1) > 0x1p-48 {
		panic("the scale is not the planned one")
	}
	value.Scale = rlwe.NewScale(planned)
}

func (e *evaluator) apply(op operation) *rlwe.Ciphertext {
	value := op.operands[0]
	if op.opcode == opMultiply {
		return e.multiply(value, op.operands[1])
	}
	// With a scalar, Lattigo sets the scale of the result only when it works in place.
	if !op.ownsFirst {
		value = value.CopyNew()
	}
	switch op.opcode {
	case opAdd:
		check(e.library.Add(value, op.operands[1], value))
	case opSubtract:
		check(e.library.Sub(value, op.operands[1], value))
	case opNegate:
		for _, polynomial := range value.Value {
			e.context.ring.RingQ().AtLevel(value.Level()).Neg(polynomial, polynomial)
		}
	case opRelinearize:
		check(e.library.Relinearize(value, value))
	case opAddInteger:
		check(e.library.Add(value, op.integers[0], value))
	case opMultiplyInteger:
		check(e.library.Mul(value, op.integers[0], value))
	case opAddReal:
		check(e.library.Add(value, op.reals[0], value))
	case opMultiplyReal:
		e.multiplyReal(value, op.reals[0], op.reals[1])
	case opAddSlots:
		e.addSlots(value, op.slots)
	case opMultiplySlots:
		e.multiplySlots(value, op.slots)
	case opRescale:
		e.rescale(value, int(op.integers[0]), op.reals[0])
	case opDropPrimes:
		value.Resize(value.Degree(), int(op.integers[0])-1)
	case opRotate:
		// The element of a rotation to the left, which the integer schemes call RotateColumns.
		check(e.library.Automorphism(value, e.context.ring.GaloisElement(int(op.integers[0])), value))
	case opBootstrap:
		return e.bootstrap(value)
	default:
		panic("Lattigo does not have this operation")
	}
	return value
}

func (e *evaluator) multiply(a, b *rlwe.Ciphertext) *rlwe.Ciphertext {
	product := rlwe.NewCiphertext(e.context.ring, 2, a.Level())
	*product.MetaData = *a.MetaData
	check(e.library.Mul(a, b, product))
	if e.context.scheme == schemeCkks {
		roundScaleAsPlanned(product, a.Scale.Float64()*b.Scale.Float64())
	}
	return product
}

// Lattigo would encode the factor at the scale of the last prime. The plan says which scale the product must have.
func (e *evaluator) multiplyReal(value *rlwe.Ciphertext, factor, resultScale float64) {
	factorScale := resultScale / value.Scale.Float64()
	encoded, _ := big.NewFloat(math.Round(factor * factorScale)).Int(nil)
	check(e.library.Mul(value, encoded, value))
	value.Scale = value.Scale.Mul(rlwe.NewScale(factorScale))
	roundScaleAsPlanned(value, resultScale)
}

func (e *evaluator) addSlots(value *rlwe.Ciphertext, addends slots) {
	if e.context.scheme == schemeCkks {
		check(e.library.Add(value, e.context.realEncoder.EncodeAt(addends.reals, value.Level(), value.Scale.Float64()), value))
	} else {
		check(e.library.Add(value, e.context.integerRows(addends.integers), value))
	}
}

func (e *evaluator) multiplySlots(value *rlwe.Ciphertext, factors slots) {
	if e.context.scheme != schemeCkks {
		check(e.library.Mul(value, e.context.integerRows(factors.integers), value))
		return
	}
	reals, resultScale := factors.reals[:e.context.slots], factors.reals[e.context.slots]
	check(e.library.Mul(value, e.context.realEncoder.EncodeAt(reals, value.Level(), resultScale/value.Scale.Float64()), value))
	roundScaleAsPlanned(value, resultScale)
}

// The digits of the value are found once, for all the keys.
func (e *evaluator) rotateMany(value *rlwe.Ciphertext, steps []int64) (rotated []*rlwe.Ciphertext) {
	p, level := e.context.ring, value.Level()
	digits := make([]ringqp.Poly, p.BaseRNSDecompositionVectorSize(level, p.MaxLevelP()))
	for i := range digits {
		digits[i] = p.RingQP().AtLevel(level, p.MaxLevelP()).NewPoly()
	}
	e.library.DecomposeNTT(level, p.MaxLevelP(), p.PCount(), value.Value[1], value.IsNTT, digits)
	for _, step := range steps {
		result := rlwe.NewCiphertext(p, 1, level)
		check(e.library.AutomorphismHoisted(level, value, digits, p.GaloisElement(int(step)), result))
		rotated = append(rotated, result)
	}
	return rotated
}

func (e *evaluator) rescale(value *rlwe.Ciphertext, primesLeft int, scale float64) {
	for range value.Level() + 1 - primesLeft {
		check(e.rescaler.Rescale(value, value))
	}
	if e.context.scheme == schemeCkks {
		roundScaleAsPlanned(value, scale)
	}
}

// Lattigo labels the result with its default scale, whatever the input's was. The input is given that label too, so
// the encoded integers come back as they went in, and the plan's scale still describes them.
func (e *evaluator) bootstrap(value *rlwe.Ciphertext) *rlwe.Ciphertext {
	metadata := *value.MetaData
	value.Scale, value.LogDimensions.Cols = e.context.reals.DefaultScale(), e.context.realEncoder.LogSlots()
	fresh := must(require(e.bootstrapper, "bootstrapping keys").Bootstrap(value))
	*fresh.MetaData = metadata
	return fresh
}
