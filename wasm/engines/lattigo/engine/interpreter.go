// The Lattigo engine. docs/engines.md gives the meaning of each call and operation.
package main

import (
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

const (
	callOpen = iota
	callKeygen
	callEncrypt
	callEvaluate
	callDecrypt
	callProbe
	callFree
	callExportKeys
	callImportKeys
	callExportCiphertext
	callImportCiphertext
	callUsage
	callNewSecret
	callReadSecret
	callWriteEvaluationKeys
	callReadEvaluationKeys
	callWritePublicKey
	callReadPublicKey
	callWriteInputs
	callReadInputs
	callWriteOutputs
	callDecryptOutputs
)

const (
	statusOk = iota
	statusError
)

// What an engine's keys let it do. New keys replace all of these.
type roles struct {
	client    *client
	evaluator *evaluator
	// An owner of inputs has only the public key.
	owner *rlwe.Encryptor
}

type interpreter struct {
	context *context
	roles
	values
}

func newInterpreter() *interpreter {
	// Polynomials hold no pointers, which makes frequent collections cheap.
	debug.SetGCPercent(25)
	return &interpreter{values: values{}}
}

// Lattigo reports some faults as errors and others by panicking. All become panics here, and end in `call`.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func require[T any](part *T, name string) *T {
	if part == nil {
		panic("this engine has no " + name)
	}
	return part
}

func (it *interpreter) call(request []byte) (reply []byte) {
	defer func() {
		if fault := recover(); fault != nil {
			out := writer{}
			out.u32(statusError)
			out.bytes(fmt.Append(nil, fault))
			reply = out.buffer
		}
	}()
	out := writer{}
	out.u32(statusOk)
	it.dispatch(&reader{request}, &out)
	return out.buffer
}

func (it *interpreter) dispatch(in *reader, out *writer) {
	switch call := in.u32(); call {
	case callOpen:
		it.open(in, out)
	case callKeygen:
		it.roles = require(it.context, "parameters").generateKeys()
		out.f64(float64(it.evaluator.keys.size()))
	case callEncrypt:
		it.encrypt(in, out)
	case callEvaluate:
		it.evaluate(in, out)
	case callDecrypt:
		it.decrypt(in, out)
	case callProbe:
		out.f64(require(it.client, "secret key").noiseBudget(it.use(in.u32())))
	case callFree:
		for _, id := range readList(in, in.u32) {
			it.use(id | lastUse)
		}
	case callExportKeys:
		require(it.evaluator, "evaluation keys").keys.export(out)
	case callImportKeys:
		it.roles = roles{evaluator: newEvaluator(require(it.context, "parameters"), importKeys(in.lastBytes()))}
	case callExportCiphertext:
		out.bytes(must(it.use(in.u32()).MarshalBinary()))
	case callImportCiphertext:
		id, value := in.u32(), new(rlwe.Ciphertext)
		check(value.UnmarshalBinary(in.lastBytes()))
		it.values[id] = value
	case callUsage:
		out.u32(len(it.values))
		out.f64(peakMemoryBytes())
	default:
		it.partyCall(call, in, out)
	}
}

func (it *interpreter) open(in *reader, out *writer) {
	*it = interpreter{values: values{}}
	runtime.GC()
	// Go evaluates the calls of a composite literal in order.
	chosen := parameters{
		scheme:        in.u32(),
		threads:       in.u32(),
		ringDegree:    in.u32(),
		slots:         int(in.u32()),
		plainModulus:  in.u64(),
		scale:         in.f64(),
		primes:        readList(in, in.u64),
		specialPrimes: readList(in, in.u64),
		relinearizes:  in.u32() != 0,
		bootstraps:    in.u32() != 0,
	}
	// Whether the plan drops primes comes next. Lattigo has every level ready either way.
	in.u32()
	chosen.rotations = readList(in, in.i64)
	it.context = newContext(chosen)
	// The primes in a digit follow. In Lattigo they are always as many as the special primes.
	in.u32()
	// The collector gets no core beyond those that the report gives.
	runtime.GOMAXPROCS(max(1, min(int(it.context.threads), runtime.NumCPU())))
	out.bytes([]byte(libraryVersion()))
	out.u32(runtime.GOMAXPROCS(0))
	out.u32(it.context.ring.N())
	out.u32(0)
	writeList(out, it.context.widestModulus(), out.u64)
}

func (it *interpreter) encrypt(in *reader, out *writer) {
	client, bytes := require(it.client, "secret key"), 0
	for range in.u32() {
		id := in.u32()
		it.values[id] = client.encrypt(in.slots())
		bytes += it.values[id].BinarySize()
	}
	out.f64(float64(bytes))
}

func (it *interpreter) evaluate(in *reader, out *writer) {
	evaluator := require(it.evaluator, "evaluation keys")
	lanes := readList(in, func() *lane { return readLane(in, it.values) })
	var running sync.WaitGroup
	for _, l := range lanes {
		running.Go(func() { l.run(evaluator) })
	}
	running.Wait()
	var longest time.Duration
	for _, l := range lanes {
		if l.fault != nil {
			panic(l.fault)
		}
		maps.Copy(it.values, l.values)
		longest = max(longest, l.inLibrary)
	}
	out.f64(longest.Seconds() * 1000)
}

func (it *interpreter) decrypt(in *reader, out *writer) {
	client := require(it.client, "secret key")
	for _, reference := range readList(in, in.u32) {
		value := it.use(reference)
		out.f64(float64(value.BinarySize()))
		out.slots(client.decrypt(value))
	}
}
