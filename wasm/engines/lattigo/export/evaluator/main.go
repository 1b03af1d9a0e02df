// The evaluator: it reads evaluation keys and ciphertexts, and nothing that could decrypt them.
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	. "program/shared"
)

// Exchange is what the circuit takes in and gives out, in the order of the client's layout.
type Exchange struct {
	inputs, outputs []*rlwe.Ciphertext
	started         time.Time
}

func (io *Exchange) Input() *rlwe.Ciphertext {
	if len(io.inputs) == 0 {
		Fail("The inputs are cut short.")
	}
	next := io.inputs[0]
	io.inputs[0], io.inputs = nil, io.inputs[1:]
	return next
}

func (io *Exchange) Output(value *rlwe.Ciphertext) {
	io.outputs = append(io.outputs, value)
}

func msSince(start time.Time) float64 {
	return time.Since(start).Seconds() * 1000
}

func (io *Exchange) StartTimer() {
	io.started = time.Now()
}

func (io *Exchange) StopTimer(line int64) {
	fmt.Printf("Region to line %d: %.3f ms\n", line, msSince(io.started))
}

func main() {
	defer Exit()
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "evaluator EVALUATION_KEYS ENCRYPTED_INPUTS ENCRYPTED_OUTPUTS")
		os.Exit(2)
	}
	keys := Open(os.Args[1], "evaluation-keys", "")
	io := &Exchange{inputs: Open(os.Args[2], "inputs", keys.Keys).Ciphertexts()}
	evaluator := NewEvaluator(keys)

	start := time.Now()
	evaluate(evaluator, io)
	fmt.Printf("Evaluated in %.3f ms\n", msSince(start))

	outputs := Create(os.Args[3], "outputs", keys.Keys)
	for _, value := range io.outputs {
		outputs.Save(value)
	}
	Check(outputs.Close())
}
