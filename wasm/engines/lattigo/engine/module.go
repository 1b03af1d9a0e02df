//go:build js

package main

// The WebAssembly engine: it publishes one global function, from request to reply.

import (
	"runtime"
	"syscall/js"
)

// A module's memory never shrinks, so what the runtime has taken is its peak.
func peakMemoryBytes() float64 {
	var statistics runtime.MemStats
	runtime.ReadMemStats(&statistics)
	return float64(statistics.Sys)
}

func main() {
	engine := newInterpreter()
	js.Global().Set("lattigoCall", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		request := make([]byte, arguments[0].Length())
		js.CopyBytesToGo(request, arguments[0])
		reply := engine.call(request)
		bytes := js.Global().Get("Uint8Array").New(len(reply))
		js.CopyBytesToJS(bytes, reply)
		return bytes
	}))
	select {}
}
