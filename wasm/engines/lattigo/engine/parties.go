package main

// The calls for parties that do not trust each other. One that is refused leaves the engine's keys as they were.

import (
	"maps"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

func (it *interpreter) partyCall(call uint32, in *reader, out *writer) {
	requireThat(call <= callDecryptOutputs, "unknown call")
	c := require(it.context, "parameters")
	requireThat(!c.bootstraps, "the keys of a plan that bootstraps cannot pass between parties")
	switch call {
	case callNewSecret:
		it.holdSecret(rlwe.NewKeyGenerator(c.ring).GenSecretKeyNew())
		c.writeSecret(it.client.secret, out)
	case callReadSecret:
		it.holdSecret(c.readSecret(in.lastBytes()))
	case callWriteEvaluationKeys:
		c.writeEvaluationKeys(require(it.client, "secret key").secret, out)
	case callReadEvaluationKeys:
		it.roles = roles{evaluator: newEvaluator(c, c.readEvaluationKeys(in.lastBytes()))}
	case callWritePublicKey:
		c.writePublicKey(require(it.client, "secret key").secret, out)
	case callReadPublicKey:
		it.roles = roles{owner: rlwe.NewEncryptor(c.ring, c.readPublicKey(in.lastBytes()))}
	case callWriteInputs:
		it.writeInputs(in, out)
	case callReadInputs:
		it.readInputs(in)
	case callWriteOutputs:
		require(it.evaluator, "evaluation keys")
		for _, reference := range readList(in, in.u32) {
			c.writeOutput(it.use(reference), out)
		}
	case callDecryptOutputs:
		client, metadata := require(it.client, "secret key"), c.inputMetadata()
		primes, scale := int(in.u32()), in.f64()
		for range in.u32() {
			out.slots(client.decrypt(c.readOutput(in.bytes(), primes, scale, metadata)))
		}
	}
}

func (it *interpreter) holdSecret(secret *rlwe.SecretKey) {
	it.roles = roles{client: it.context.newClient(secret, secret)}
}

func (it *interpreter) writeInputs(in *reader, out *writer) {
	requireThat(it.client != nil || it.owner != nil, "this engine has no secret key and no public key")
	for range in.u32() {
		if it.client != nil {
			it.context.writeSeededInput(it.client.secret, in.slots(), out)
		} else {
			it.context.writeSharedInput(it.owner, in.slots(), out)
		}
	}
}

func (it *interpreter) readInputs(in *reader) {
	require(it.evaluator, "evaluation keys")
	read, metadata := values{}, it.context.inputMetadata()
	for range in.u32() {
		id, isShared := in.u32(), in.u32() != 0
		read[id] = it.context.readInput(in.bytes(), isShared, metadata)
	}
	maps.Copy(it.values, read)
}
