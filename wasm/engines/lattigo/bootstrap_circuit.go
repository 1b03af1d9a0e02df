package main

import (
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/utils"
)

type bootstrapCircuit struct{ bootstrapping.Parameters }

// The circuit of Lattigo's preset N16QP1788H32768H32: a dense main secret, and an ephemeral one of weight 32 that is
// used only at the smallest modulus. It departs from the preset in two ways.
//   - One key-switching prime less keeps the modulus inside the playground's security table.
//   - The preset expects random slots, whose coefficients are small. Equal slots make one coefficient as large as the
//     value, so the message is kept further below the modulus, where the sine can be inverted.
func newBootstrapCircuit(c *context) *bootstrapCircuit {
	literal := bootstrapping.N16QP1788H32768H32.BootstrappingParams
	literal.LogN, literal.LogSlots = utils.Pointy(c.ring.LogN()), utils.Pointy(c.logSlots())
	literal.Xs, literal.LogP = c.ring.Xs(), slices.Repeat([]int{61}, 4)
	literal.LogMessageRatio = utils.Pointy(7)
	// The encoding transforms have at most one factor for each doubling of the slots.
	for _, factors := range []*[][]int{
		&literal.CoeffsToSlotsFactorizationDepthAndLogScales,
		&literal.SlotsToCoeffsFactorizationDepthAndLogScales,
	} {
		*factors = (*factors)[:min(len(*factors), (c.logSlots()+2)/3)]
	}
	return &bootstrapCircuit{must(bootstrapping.NewParametersFromLiteral(c.reals, literal))}
}

func (circuit *bootstrapCircuit) generateKeys(secret *rlwe.SecretKey) *bootstrapping.EvaluationKeys {
	keys, _, err := circuit.GenEvaluationKeys(secret)
	check(err)
	return keys
}
