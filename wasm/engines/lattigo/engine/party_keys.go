package main

// Keys as parties exchange them, in the shapes of dsl/plan/shapes.ts.

import (
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
)

// A secret's coefficients are written modulo this, so 2 is −1.
const ternary = 3

func (c *context) writeSecret(secret *rlwe.SecretKey, out *writer) {
	first := c.ring.RingQ().AtLevel(0)
	plain := first.NewPoly()
	first.IMForm(secret.Value.Q, plain)
	first.INTT(plain, plain)
	for i, coefficient := range plain.Coeffs[0] {
		plain.Coeffs[0][i] = min(coefficient, 2)
	}
	out.begin(blockBytes(c.ring.N(), ternary))
	out.pack(plain.Coeffs[0], ternary)
}

func (c *context) readSecret(bytes []byte) *rlwe.SecretKey {
	coefficients, secret := make([]uint64, c.ring.N()), rlwe.NewSecretKey(c.ring)
	newPacked(bytes, blockBytes(c.ring.N(), ternary), "the secret key").unpack(coefficients, ternary)
	all := c.residuesOf(secret.Value)
	for i, row := range all.rows {
		meanings := [ternary]uint64{0, 1, all.primes[i] - 1}
		for j, coefficient := range coefficients {
			row[j] = meanings[coefficient]
		}
	}
	c.ring.RingQP().NTT(secret.Value, secret.Value)
	c.ring.RingQP().MForm(secret.Value, secret.Value)
	return secret
}

// The size of a public key, and of one digit of a switching key.
func (c *context) keyPairBytes() int {
	return seedBytes + c.polynomialBytes(c.ring.QP())
}

func (c *context) writePublicKey(secret *rlwe.SecretKey, out *writer) {
	body := c.ring.RingQP().NewPoly()
	out.begin(c.keyPairBytes())
	c.writeSeeded(out, c.encryptZero(secret.Value, body, true), body)
}

func (c *context) readPublicKey(bytes []byte) *rlwe.PublicKey {
	in, key := newPacked(bytes, c.keyPairBytes(), "the public key"), rlwe.NewPublicKey(c.ring)
	c.readSeeded(in, key.Value)
	return key
}

func (c *context) evaluationKeyBytes() int {
	keys := len(c.rotations)
	if c.relinearizes {
		keys++
	}
	return keys * c.ring.BaseRNSDecompositionVectorSize(c.ring.MaxLevelQ(), c.ring.MaxLevelP()) * c.keyPairBytes()
}

// Makes the keys that Lattigo's generator would, but holds only the bodies of one at a time.
func (c *context) writeEvaluationKeys(secret *rlwe.SecretKey, out *writer) {
	rings, s := c.ring.RingQP(), secret.Value
	key := rlwe.NewGadgetCiphertext(c.ring, 0, c.ring.MaxLevelQ(), c.ring.MaxLevelP(), 0)
	seeds, other, scratch := make([]seed, len(key.Value)), rings.NewPoly(), rings.RingQ.NewPoly()
	writeKey := func(from ring.Poly, to ringqp.Poly) {
		for i, digit := range key.Value {
			seeds[i] = c.encryptZero(to, digit[0][0], true)
		}
		check(rlwe.AddPolyTimesGadgetVectorToGadgetCiphertext(from, []rlwe.GadgetCiphertext{*key}, *rings, scratch))
		for i, digit := range key.Value {
			c.writeSeeded(out, seeds[i], digit[0][0])
		}
	}
	out.begin(c.evaluationKeyBytes())
	if c.relinearizes {
		rings.RingQ.MulCoeffsMontgomery(s.Q, s.Q, other.Q)
		writeKey(other.Q, s)
	}
	for _, steps := range c.rotations {
		// Lattigo switches keys first and permutes afterwards, so the key leads to the secret rotated backwards.
		rings.AutomorphismNTT(s, c.ring.ModInvGaloisElement(c.ring.GaloisElement(int(steps))), other)
		writeKey(s.Q, other)
	}
}

func (c *context) readEvaluationKeys(bytes []byte) evaluationKeys {
	in, keys := newPacked(bytes, c.evaluationKeyBytes(), "the evaluation keys"), rlwe.NewMemEvaluationKeySet(nil)
	readKey := func(key rlwe.EvaluationKey) {
		for _, digit := range key.Value {
			c.readSeeded(in, digit[0])
		}
	}
	if c.relinearizes {
		keys.RelinearizationKey = rlwe.NewRelinearizationKey(c.ring)
		readKey(keys.RelinearizationKey.EvaluationKey)
	}
	for _, steps := range c.rotations {
		key := rlwe.NewGaloisKey(c.ring)
		key.GaloisElement = c.ring.GaloisElement(int(steps))
		readKey(key.EvaluationKey)
		keys.GaloisKeys[key.GaloisElement] = key
	}
	return evaluationKeys{switching: keys}
}
