package main

// What a call must satisfy before Lattigo sees it. A panic becomes an error reply, but a huge allocation or an
// overflow of the stack would end the engine.

import "math/bits"

func requireThat(holds bool, fault string) {
	if !holds {
		panic(fault)
	}
}

func (chosen parameters) check() {
	degree := chosen.ringDegree
	requireThat(bits.OnesCount32(degree) == 1 && degree >= 1024 && degree <= 131072,
		"the ring degree is not a power of two from 1024 to 131072")
	requireThat(bits.OnesCount(uint(chosen.slots)) == 1 && uint(chosen.slots) <= uint(degree/2),
		"the number of slots is not a power of two up to half the ring degree")
	requireThat(!chosen.bootstraps || chosen.scheme == schemeCkks, "only CKKS can bootstrap")
}
