package main

// Inputs and outputs as parties exchange them, in the shapes of dsl/plan/shapes.ts.

import (
	"math"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
)

// The scale and the layout of an input follow from the parameters, and never from a stranger.
func (c *context) inputMetadata() *rlwe.MetaData {
	return c.encode(slots{[]int64{0}, []float64{0}}).MetaData
}

func (c *context) newCiphertext(primes int, metadata *rlwe.MetaData) *rlwe.Ciphertext {
	value := rlwe.NewCiphertext(c.ring, 1, primes-1)
	value.MetaData = metadata.CopyNew()
	return value
}

func (c *context) writeParts(value *rlwe.Ciphertext, out *writer) {
	for _, part := range value.Value {
		c.residuesOf(ringqp.Poly{Q: part}).write(out)
	}
}

func (c *context) readParts(in *packed, value *rlwe.Ciphertext) {
	for _, part := range value.Value {
		c.residuesOf(ringqp.Poly{Q: part}).read(in)
	}
}

func (c *context) inputBytes(isShared bool) int {
	if isShared {
		return 2 * c.polynomialBytes(c.primes)
	}
	return seedBytes + c.polynomialBytes(c.primes)
}

// Its noise is one Gaussian, which is less than the rounding alone of an encryption under the public key.
func (c *context) writeSeededInput(secret *rlwe.SecretKey, values slots, out *writer) {
	body := ringqp.Poly{Q: c.ring.RingQ().NewPoly()}
	source := c.encryptZero(secret.Value, body, false)
	c.ring.RingQ().Add(body.Q, c.encode(values).Value, body.Q)
	out.begin(c.inputBytes(false))
	c.writeSeeded(out, source, body)
}

func (c *context) writeSharedInput(encryptor *rlwe.Encryptor, values slots, out *writer) {
	out.begin(c.inputBytes(true))
	c.writeParts(must(encryptor.EncryptNew(c.encode(values))), out)
}

func (c *context) readInput(bytes []byte, isShared bool, metadata *rlwe.MetaData) *rlwe.Ciphertext {
	in, value := newPacked(bytes, c.inputBytes(isShared), "an input"), c.newCiphertext(len(c.primes), metadata)
	if isShared {
		c.readParts(in, value)
	} else {
		c.readSeeded(in, rlwe.VectorQP{{Q: value.Value[0]}, {Q: value.Value[1]}})
	}
	return value
}

func (c *context) outputBytes(primes int) int {
	size := 2 * c.polynomialBytes(c.primes[:primes])
	if c.scheme != schemeCkks {
		size += blockBytes(1, c.plainModulus)
	}
	return size
}

func (c *context) writeOutput(value *rlwe.Ciphertext, out *writer) {
	requireThat(value.Degree() == 1, "an output is not relinearised")
	out.begin(c.outputBytes(value.Level() + 1))
	if c.scheme != schemeCkks {
		out.pack([]uint64{value.Scale.Uint64()}, c.plainModulus)
	}
	c.writeParts(value, out)
}

func (c *context) readOutput(bytes []byte, primes int, scale float64, metadata *rlwe.MetaData) *rlwe.Ciphertext {
	requireThat(primes >= 1 && primes <= len(c.primes), "the parameters have no level with that many primes")
	in, value := newPacked(bytes, c.outputBytes(primes), "an output"), c.newCiphertext(primes, metadata)
	if c.scheme == schemeCkks {
		requireThat(scale > 0 && scale <= math.MaxFloat64, "the scale is not a positive number")
		value.Scale = rlwe.NewScale(scale)
	} else {
		var factor [1]uint64
		in.unpack(factor[:], c.plainModulus)
		requireThat(factor[0] != 0, "the factor of an output is zero")
		value.Scale = c.integers.NewScale(factor[0])
	}
	c.readParts(in, value)
	return value
}
