package main

import (
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils"
)

// At ring degree 65536 and 128 bits of security.
const largestModulusBits = 1747
const specialPrimeBits = 61

// The circuit of Lattigo's preset N16QP1788H32768H32: a dense main secret, and an ephemeral one of weight 32 that is
// used only at the smallest modulus. It departs from the preset in three ways.
//   - It has as many key-switching primes as that security allows: more make the keys smaller.
//   - Few slots need fewer factors in the encoding transforms.
//   - The preset expects random slots, whose coefficients are small. Equal slots make one coefficient as large as the
//     value, so the message is kept further below the modulus, where the sine can be inverted.
func newBootstrapCircuit(reals ckks.Parameters, logSlots int) *bootstrapping.Parameters {
	literal := bootstrapping.N16QP1788H32768H32.BootstrappingParams
	literal.LogN, literal.LogSlots = utils.Pointy(reals.LogN()), utils.Pointy(logSlots)
	literal.Xs, literal.LogP = reals.Xs(), []int{specialPrimeBits}
	literal.LogMessageRatio = utils.Pointy(7)
	for _, factors := range []*[][]int{
		&literal.CoeffsToSlotsFactorizationDepthAndLogScales,
		&literal.SlotsToCoeffsFactorizationDepthAndLogScales,
	} {
		*factors = (*factors)[:min(len(*factors), (logSlots+2)/3)]
	}
	room := largestModulusBits - must(bootstrapping.NewParametersFromLiteral(reals, literal)).BootstrappingParameters.LogQ()
	literal.LogP = slices.Repeat(literal.LogP, int(room-1)/specialPrimeBits)
	circuit := must(bootstrapping.NewParametersFromLiteral(reals, literal))
	return &circuit
}
