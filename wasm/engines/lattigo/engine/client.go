package main

import (
	"math"
	"math/big"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

// The only object that holds the secret key.
type client struct {
	context   *context
	secret    *rlwe.SecretKey
	encryptor *rlwe.Encryptor
	decryptor *rlwe.Decryptor
}

func (c *context) newClient(secret *rlwe.SecretKey, encrypting rlwe.EncryptionKey) *client {
	return &client{c, secret, rlwe.NewEncryptor(c.ring, encrypting), rlwe.NewDecryptor(c.ring, secret)}
}

func (c *client) encrypt(values slots) *rlwe.Ciphertext {
	return must(c.encryptor.EncryptNew(c.context.encode(values)))
}

func (c *client) decrypt(value *rlwe.Ciphertext) slots {
	return c.context.decode(c.decryptor.DecryptNew(value))
}

func log2(value *big.Int) float64 {
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(value).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(math.Abs(fraction))
}

// Bits by which the noise can still grow. In both integer schemes, t times the phase is m + t·e, which must stay
// within half the modulus.
func (c *client) noiseBudget(value *rlwe.Ciphertext) float64 {
	if c.context.scheme == schemeCkks {
		panic("CKKS has no noise budget")
	}
	ring := c.context.ring.RingQ().AtLevel(value.Level())
	phase := c.decryptor.DecryptNew(value).Value
	ring.INTT(phase, phase)
	ring.MulScalar(phase, c.context.plainModulus, phase)
	coefficients := make([]*big.Int, ring.N())
	for i := range coefficients {
		coefficients[i] = new(big.Int)
	}
	ring.PolyToBigintCentered(phase, 1, coefficients)
	largest := big.NewInt(1)
	for _, coefficient := range coefficients {
		if coefficient.CmpAbs(largest) > 0 {
			largest = coefficient
		}
	}
	return max(0, log2(ring.Modulus())-1-log2(largest))
}
