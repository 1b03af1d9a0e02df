package main

import (
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

type evaluationKeys struct {
	switching *rlwe.MemEvaluationKeySet
	// Nil unless the plan bootstraps.
	bootstrapping *bootstrapping.EvaluationKeys
}

func (c *context) generateKeys() roles {
	generator := rlwe.NewKeyGenerator(c.ring)
	secret, public := generator.GenKeyPairNew()
	keys := evaluationKeys{switching: rlwe.NewMemEvaluationKeySet(nil)}
	if c.relinearizes {
		keys.switching.RelinearizationKey = generator.GenRelinearizationKeyNew(secret)
	}
	for _, steps := range c.rotations {
		element := c.ring.GaloisElement(int(steps))
		keys.switching.GaloisKeys[element] = generator.GenGaloisKeyNew(element, secret)
	}
	if c.bootstrapping != nil {
		made, _, err := c.bootstrapping.GenEvaluationKeys(secret)
		check(err)
		keys.bootstrapping = made
	}
	return roles{client: c.newClient(secret, public), evaluator: newEvaluator(c, keys)}
}

func (keys evaluationKeys) size() (bytes int) {
	if keys.switching.RelinearizationKey != nil || len(keys.switching.GaloisKeys) > 0 {
		bytes += keys.switching.BinarySize()
	}
	if keys.bootstrapping != nil {
		bytes += keys.bootstrapping.BinarySize()
	}
	return bytes
}

func (keys evaluationKeys) export(out *writer) {
	parts := writer{}
	parts.bytes(must(keys.switching.MarshalBinary()))
	if keys.bootstrapping != nil {
		parts.bytes(must(keys.bootstrapping.MarshalBinary()))
	}
	out.bytes(parts.buffer)
}

func importKeys(bytes []byte) evaluationKeys {
	parts := reader{bytes}
	keys := evaluationKeys{switching: rlwe.NewMemEvaluationKeySet(nil)}
	check(keys.switching.UnmarshalBinary(parts.bytes()))
	if len(parts.rest) > 0 {
		keys.bootstrapping = new(bootstrapping.EvaluationKeys)
		check(keys.bootstrapping.UnmarshalBinary(parts.bytes()))
	}
	return keys
}
