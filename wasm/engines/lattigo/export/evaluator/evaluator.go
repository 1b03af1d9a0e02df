package main

import (
	// if ckks
	"math"
	"math/big"

	// end
	// if bootstraps
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	// end
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
	// if bfv bgv
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	// end
	// if ckks
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	// end

	. "program/shared"
)

type (
	Ciphertext = *rlwe.Ciphertext
	Digits     = []ringqp.Poly
)

// Evaluator is Lattigo's, with its keys and the few operations that it lacks.
type Evaluator struct {
	// if bfv bgv
	*bgv.Evaluator
	// end
	// if ckks
	*ckks.Evaluator
	// end
	// if bootstraps
	bootstrapper *bootstrapping.Evaluator
	// end
}

func NewEvaluator(file Source) (e Evaluator) {
	keys := rlwe.NewMemEvaluationKeySet(nil)
	file.Load(keys)
	// if bfv
	// BFV is BGV with a product that keeps the scale.
	e.Evaluator = bgv.NewEvaluator(Parameters, keys, true)
	// end
	// if bgv
	e.Evaluator = bgv.NewEvaluator(Parameters, keys)
	// end
	// if ckks
	e.Evaluator = ckks.NewEvaluator(Parameters, keys)
	// end
	// if bootstraps
	bootstrappingKeys := new(bootstrapping.EvaluationKeys)
	file.Load(bootstrappingKeys)
	e.bootstrapper = Must(bootstrapping.NewEvaluator(*NewBootstrapCircuit(Parameters, Encoder.LogSlots()), bootstrappingKeys))
	// end
	return e
}

// Product is not yet relinearised.
func (e Evaluator) Product(a, b *rlwe.Ciphertext) *rlwe.Ciphertext {
	product := rlwe.NewCiphertext(Parameters, 2, a.Level())
	*product.MetaData = *a.MetaData
	Check(e.Mul(a, b, product))
	// if ckks
	roundScaleAsPlanned(product, a.Scale.Float64()*b.Scale.Float64())
	// end
	return product
}

func (e Evaluator) Negate(value *rlwe.Ciphertext) {
	for _, part := range value.Value {
		Parameters.RingQ().AtLevel(value.Level()).Neg(part, part)
	}
}

// Decompose finds a value's digits once, for all its rotations.
func (e Evaluator) Decompose(value *rlwe.Ciphertext) (digits []ringqp.Poly) {
	levelQ, levelP := value.Level(), Parameters.MaxLevelP()
	for range Parameters.BaseRNSDecompositionVectorSize(levelQ, levelP) {
		digits = append(digits, Parameters.RingQP().AtLevel(levelQ, levelP).NewPoly())
	}
	e.DecomposeNTT(levelQ, levelP, Parameters.PCount(), value.Value[1], value.IsNTT, digits)
	return digits
}

func (e Evaluator) Rotated(value *rlwe.Ciphertext, steps int, digits []ringqp.Poly) *rlwe.Ciphertext {
	rotated := rlwe.NewCiphertext(Parameters, 1, value.Level())
	Check(e.AutomorphismHoisted(value.Level(), value, digits, Parameters.GaloisElement(steps), rotated))
	return rotated
}

// RescaleDownTo divides out one prime after another.
func (e Evaluator) RescaleDownTo(value *rlwe.Ciphertext, primesLeft int) {
	rescaler := *e.Evaluator
	// if bfv
	// BFV's Rescale does nothing, and BGV's drops a prime from the same ciphertexts.
	rescaler.ScaleInvariant = false
	// end
	for value.Level() >= primesLeft {
		Check(rescaler.Rescale(value, value))
	}
}

// DropDownTo forgets primes, and leaves the scale alone.
func (e Evaluator) DropDownTo(value *rlwe.Ciphertext, primesLeft int) {
	value.Resize(value.Degree(), primesLeft-1)
}

// if bfv bgv

// BothRows repeats the values along both rows.
func BothRows(values []Slot) []Slot {
	return Repeated(values, Parameters.MaxSlots())
}

// end
// if ckks

// Scales are planned as doubles, and Lattigo would multiply a sum's terms to match ones that differ at all. A
// difference past a double's rounding is a fault in the circuit, and overwriting it would give a wrong result.
func roundScaleAsPlanned(value *rlwe.Ciphertext, planned float64) {
	if math.Abs(value.Scale.Float64()/planned-1) > 0x1p-48 {
		Fail("the scale is not the planned one")
	}
	value.Scale = rlwe.NewScale(planned)
}

// RescaleAsPlanned also rounds the scale to the planned double.
func (e Evaluator) RescaleAsPlanned(value *rlwe.Ciphertext, primesLeft int, scale float64) {
	e.RescaleDownTo(value, primesLeft)
	roundScaleAsPlanned(value, scale)
}

// MulReal gives the product the planned scale. Lattigo's Mul would encode the factor at that of the last prime.
func (e Evaluator) MulReal(value *rlwe.Ciphertext, factor, scale float64) {
	factorScale := scale / value.Scale.Float64()
	scaled, _ := big.NewFloat(math.Round(factor * factorScale)).Int(nil)
	Check(e.Mul(value, scaled, value))
	value.Scale = value.Scale.Mul(rlwe.NewScale(factorScale))
	roundScaleAsPlanned(value, scale)
}

func (e Evaluator) AddReals(value *rlwe.Ciphertext, addends []Slot) {
	Check(e.Add(value, Encoder.EncodeAt(addends, value.Level(), value.Scale.Float64()), value))
}

func (e Evaluator) MulReals(value *rlwe.Ciphertext, factors []Slot, scale float64) {
	Check(e.Mul(value, Encoder.EncodeAt(factors, value.Level(), scale/value.Scale.Float64()), value))
	roundScaleAsPlanned(value, scale)
}

// end
// if bootstraps

// Bootstrapped keeps the value's scale. Lattigo labels its result with the default one whatever it was given, so the
// value goes in under that label too.
func (e Evaluator) Bootstrapped(value *rlwe.Ciphertext) *rlwe.Ciphertext {
	labelled := value.CopyNew()
	labelled.Scale, labelled.LogDimensions.Cols = Parameters.DefaultScale(), Encoder.LogSlots()
	fresh := Must(e.bootstrapper.Bootstrap(labelled))
	*fresh.MetaData = *value.MetaData
	return fresh
}

// end
