package main

import (
	"fmt"
	"time"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

const lastUse = 1 << 31

type values map[uint32]*rlwe.Ciphertext

// Looks a value up, and lets go of it if the reference is marked as its last use.
func (all values) use(reference uint32) *rlwe.Ciphertext {
	id := reference &^ lastUse
	value, found := all[id]
	if !found {
		panic(fmt.Sprint("there is no ciphertext ", id))
	}
	if reference&lastUse != 0 {
		delete(all, id)
	}
	return value
}

type step struct {
	operation
	references, results []uint32
}

// One thread's share of a batch.
type lane struct {
	steps     []step
	values    values
	inLibrary time.Duration
	fault     any
}

// Takes from `all` what the operations read, so that running touches nothing that another lane can change.
func readLane(in *reader, all values) *lane {
	l, made := &lane{values: values{}}, map[uint32]bool{}
	for range in.u32() {
		s := step{operation{opcode: in.u32()}, readList(in, in.u32), readList(in, in.u32)}
		s.slots = in.slots()
		for _, reference := range s.references {
			if id := reference &^ lastUse; !made[id] {
				l.values[id] = all.use(reference)
			}
		}
		for _, id := range s.results {
			made[id] = true
		}
		l.steps = append(l.steps, s)
	}
	return l
}

func (l *lane) run(e *evaluator) {
	defer func() { l.fault = recover() }()
	for _, s := range l.steps {
		for _, reference := range s.references {
			s.operands = append(s.operands, l.values.use(reference))
		}
		_, stillNeeded := l.values[s.references[0]&^lastUse]
		s.ownsFirst = !stillNeeded
		start := time.Now()
		if len(s.results) == 1 {
			l.values[s.results[0]] = e.apply(s.operation)
		} else {
			for i, rotated := range e.rotateMany(s.operands[0], s.integers) {
				l.values[s.results[i]] = rotated
			}
		}
		l.inLibrary += time.Since(start)
	}
}
