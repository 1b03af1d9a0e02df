package main

import (
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/utils"
)

// At ring degree 65536 and 128 bits of security. The runtime checks what was built against its own table.
const largestModulusBits = 1747
const specialPrimeBits = 61

type bootstrapCircuit struct{ bootstrapping.Parameters }

// The circuit of Lattigo's preset N16QP1788H32768H32: a dense main secret, and an ephemeral one of weight 32 that is
// used only at the smallest modulus. It departs from the preset in three ways.
//   - It has as many key-switching primes as the playground's security table allows: more make the keys smaller.
//   - Few slots need fewer factors in the encoding transforms.
//   - The preset expects random slots, whose coefficients are small. Equal slots make one coefficient as large as the
//     value, so the message is kept further below the modulus, where the sine can be inverted.
func newBootstrapCircuit(c *context) *bootstrapCircuit {
	literal := bootstrapping.N16QP1788H32768H32.BootstrappingParams
	literal.LogN, literal.LogSlots = utils.Pointy(c.ring.LogN()), utils.Pointy(c.logSlots())
	literal.Xs, literal.LogP = c.ring.Xs(), []int{specialPrimeBits}
	literal.LogMessageRatio = utils.Pointy(7)
	for _, factors := range []*[][]int{
		&literal.CoeffsToSlotsFactorizationDepthAndLogScales,
		&literal.SlotsToCoeffsFactorizationDepthAndLogScales,
	} {
		*factors = (*factors)[:min(len(*factors), (c.logSlots()+2)/3)]
	}
	room := largestModulusBits - must(bootstrapping.NewParametersFromLiteral(c.reals, literal)).BootstrappingParameters.LogQ()
	literal.LogP = slices.Repeat(literal.LogP, int(room-1)/specialPrimeBits)
	return &bootstrapCircuit{must(bootstrapping.NewParametersFromLiteral(c.reals, literal))}
}

func (circuit *bootstrapCircuit) generateKeys(secret *rlwe.SecretKey) *bootstrapping.EvaluationKeys {
	keys, _, err := circuit.GenEvaluationKeys(secret)
	check(err)
	return keys
}
