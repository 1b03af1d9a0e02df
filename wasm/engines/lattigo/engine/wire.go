package main

// The encoding of calls and replies, as wasm/runtime/wire.ts writes and reads it: little-endian numbers, and lists
// that start with a 32-bit count.

import (
	"encoding/binary"
	"math"
)

type reader struct{ rest []byte }

func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.rest)) {
		panic("the call ends too early")
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) u32() uint32   { return binary.LittleEndian.Uint32(r.take(4)) }
func (r *reader) u64() uint64   { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *reader) i64() int64    { return int64(r.u64()) }
func (r *reader) f64() float64  { return math.Float64frombits(r.u64()) }
func (r *reader) bytes() []byte { return r.take(uint64(r.u32())) }

// A wrong length must not hand a part of these bytes to Lattigo, whose reader then recurses without end.
func (r *reader) lastBytes() []byte {
	taken := r.bytes()
	requireThat(len(r.rest) == 0, "the call goes on past its end")
	return taken
}

func readList[T any](r *reader, read func() T) (values []T) {
	for range r.u32() {
		values = append(values, read())
	}
	return values
}

func (r *reader) slots() slots {
	return slots{readList(r, r.i64), readList(r, r.f64)}
}

type writer struct{ buffer []byte }

func (w *writer) u32(value int)     { w.buffer = binary.LittleEndian.AppendUint32(w.buffer, uint32(value)) }
func (w *writer) u64(value uint64)  { w.buffer = binary.LittleEndian.AppendUint64(w.buffer, value) }
func (w *writer) i64(value int64)   { w.u64(uint64(value)) }
func (w *writer) f64(value float64) { w.u64(math.Float64bits(value)) }

func (w *writer) bytes(value []byte) {
	w.u32(len(value))
	w.buffer = append(w.buffer, value...)
}

func (w *writer) slots(values slots) {
	writeList(w, values.integers, w.i64)
	writeList(w, values.reals, w.f64)
}

func writeList[T any](w *writer, values []T, write func(T)) {
	w.u32(len(values))
	for _, value := range values {
		write(value)
	}
}
