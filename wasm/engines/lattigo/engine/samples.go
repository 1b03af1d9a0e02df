package main

// Polynomials and encryptions of zero, as parties exchange them. A polynomial travels as Lattigo holds it: after the
// NTT and, in a key, in Montgomery form.

import (
	"crypto/rand"
	streams "math/rand/v2"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
)

const seedBytes = 32

type seed [seedBytes]byte

// A polynomial's residues, with a row for each of its primes.
type residues struct {
	rows   [][]uint64
	primes []uint64
}

// The part under the key-switching primes may be absent.
func (c *context) residuesOf(polynomial ringqp.Poly) residues {
	q, p := polynomial.Q.Coeffs, polynomial.P.Coeffs
	return residues{slices.Concat(q, p), slices.Concat(c.primes[:len(q)], c.specialPrimes[:len(p)])}
}

func (c *context) polynomialBytes(primes []uint64) (size int) {
	for _, prime := range primes {
		size += blockBytes(c.ring.N(), prime)
	}
	return size
}

func (r residues) write(out *writer) {
	for i, row := range r.rows {
		out.pack(row, r.primes[i])
	}
}

func (r residues) read(in *packed) {
	for i, row := range r.rows {
		in.unpack(row, r.primes[i])
	}
}

// Draws uniform residues by rejection. Go's ChaCha8 is a cryptographic generator whose stream is specified
// (c2sp.org/chacha8rand), so it is the same in every build.
func (r residues) drawFrom(source seed) {
	stream := streams.NewChaCha8(source)
	for i, row := range r.rows {
		prime := r.primes[i]
		mask := uint64(1)<<widthBelow(prime) - 1
		for filled := 0; filled < len(row); {
			if row[filled] = stream.Uint64() & mask; row[filled] < prime {
				filled++
			}
		}
	}
}

// Sets `body` to e − a·s, over the primes that it has, and returns the seed of a. Lattigo's encryptor does the same,
// but takes no seed, and its compressed keys have one for all their digits. The seed is new and public. The noise comes
// from the system's source, through Lattigo's sampler, and owes nothing to the seed.
func (c *context) encryptZero(secret ringqp.Poly, body ringqp.Poly, isMontgomery bool) (source seed) {
	rings := c.ring.RingQP().AtLevel(body.LevelQ(), body.LevelP())
	must(rand.Read(source[:]))
	uniform := rings.NewPoly()
	c.residuesOf(uniform).drawFrom(source)
	must(ring.NewSampler(rand.Reader, rings.RingQ, c.ring.Xe(), false)).Read(body.Q)
	if body.LevelP() >= 0 {
		rings.ExtendBasisSmallNormAndCenter(body.Q, body.LevelP(), body.Q, body.P)
	}
	rings.NTT(body, body)
	if isMontgomery {
		rings.MForm(body, body)
	}
	rings.MulCoeffsMontgomeryThenSub(uniform, secret, body)
	return source
}

func (c *context) writeSeeded(out *writer, source seed, body ringqp.Poly) {
	out.buffer = append(out.buffer, source[:]...)
	c.residuesOf(body).write(out)
}

func (c *context) readSeeded(in *packed, pair rlwe.VectorQP) {
	source := seed(in.take(seedBytes))
	c.residuesOf(pair[0]).read(in)
	c.residuesOf(pair[1]).drawFrom(source)
}
