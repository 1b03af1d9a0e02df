//go:build !js

package main

// The native engine: calls on standard input and replies on standard output, each after its 32-bit length.

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
)

func peakMemoryBytes() float64 {
	// getrusage would count the memory of the process that started this one.
	status, _ := os.ReadFile("/proc/self/status")
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	fmt.Sscan(line, &kibibytes)
	return kibibytes * 1024
}

func main() {
	engine := newInterpreter()
	var size uint32
	for binary.Read(os.Stdin, binary.LittleEndian, &size) == nil {
		request := make([]byte, size)
		must(io.ReadFull(os.Stdin, request))
		reply := engine.call(request)
		check(binary.Write(os.Stdout, binary.LittleEndian, uint32(len(reply))))
		must(os.Stdout.Write(reply))
	}
}
