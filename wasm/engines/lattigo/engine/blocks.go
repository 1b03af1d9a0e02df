package main

// The blocks that parties exchange, as docs/engines.md defines them: numbers below a modulus, each in the bits of that
// modulus less one, lowest first.

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

func widthBelow(modulus uint64) uint {
	return uint(bits.Len64(modulus - 1))
}

func blockBytes(count int, modulus uint64) int {
	return (count*int(widthBelow(modulus)) + 7) / 8
}

// Starts a run of bytes, which the blocks that follow must fill.
func (w *writer) begin(size int) {
	requireThat(len(w.buffer)+4+size <= math.MaxUint32, "that is more than the 4 GiB that a reply can hold")
	w.u32(size)
	w.buffer = slices.Grow(w.buffer, size)
}

func (w *writer) pack(numbers []uint64, modulus uint64) {
	width, bytes := widthBelow(modulus), w.buffer
	var pending uint64
	var held uint
	for _, number := range numbers {
		// Lattigo leaves some results a few times the modulus.
		if number >= modulus {
			number %= modulus
		}
		pending |= number << held
		if held += width; held >= 64 {
			bytes = binary.LittleEndian.AppendUint64(bytes, pending)
			held -= 64
			pending = number >> (width - held)
		}
	}
	for range (held + 7) / 8 {
		bytes, pending = append(bytes, byte(pending)), pending>>8
	}
	w.buffer = bytes
}

// A stranger's bytes, of the right length.
type packed struct {
	reader
	// This names them in a refusal.
	what string
}

func newPacked(bytes []byte, size int, what string) *packed {
	if len(bytes) != size {
		panic(fmt.Sprintf("%s must have %d bytes, and not %d", what, size, len(bytes)))
	}
	return &packed{reader{bytes}, what}
}

func (p *packed) unpack(numbers []uint64, modulus uint64) {
	width, bytes := widthBelow(modulus), p.take(uint64(blockBytes(len(numbers), modulus)))
	mask := uint64(1)<<width - 1
	var pending uint64
	var held uint
	for i := range numbers {
		number := pending
		if held >= width {
			pending, held = pending>>width, held-width
		} else {
			if len(bytes) < 8 {
				bytes = append(bytes[:len(bytes):len(bytes)], make([]byte, 8)...)
			}
			word := binary.LittleEndian.Uint64(bytes)
			number |= word << held
			pending, held, bytes = word>>(width-held), held+64-width, bytes[8:]
		}
		if number &= mask; number >= modulus {
			panic("a number is out of range in " + p.what)
		}
		numbers[i] = number
	}
	if pending != 0 {
		panic("a spare bit is set in " + p.what)
	}
}
