// Package shared has what the client and the evaluator both need: parameters, encodings and files.
package shared

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

// Check stops the program on an error. Exit turns that into a message.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

func Must[T any](value T, err error) T {
	Check(err)
	return value
}

func Fail(format string, values ...any) {
	panic(fmt.Errorf(format, values...))
}

var exiting sync.Mutex

// Exit is deferred by each goroutine. A fault in the program itself keeps its stack.
func Exit() {
	switch fault := recover().(type) {
	case nil:
	case runtime.Error:
		panic(fault)
	default:
		// If several fail at once, only the first says so.
		exiting.Lock()
		fmt.Fprintln(os.Stderr, fault)
		os.Exit(1)
	}
}

// Each file starts with a line that says what it is, which program it is for and which keys it belongs to, because a
// mix-up would otherwise decrypt to nonsense without complaint.
func heading(kind string) string {
	return "fhe-export 1 " + kind + " " + Plan + " "
}

type Source struct {
	*bufio.Reader
	Keys string
}

// Open requires the file to belong to wantedKeys, unless that is empty.
func Open(path, kind, wantedKeys string) Source {
	reader := bufio.NewReader(Must(os.Open(path)))
	line, _ := reader.ReadString('\n')
	keys, isOurs := strings.CutPrefix(strings.TrimSpace(line), heading(kind))
	if !isOurs {
		Fail("%s is not this program's %s.", path, kind)
	}
	if wantedKeys != "" && keys != wantedKeys {
		Fail("%s was made with other keys.", path)
	}
	return Source{reader, keys}
}

// Ciphertexts reads so many, and names them as things if there are fewer.
func (source Source) Ciphertexts(count int, things string) (values []*rlwe.Ciphertext) {
	for range count {
		if _, err := source.Peek(1); err == io.EOF {
			Fail("The %s are cut short.", things)
		}
		value := new(rlwe.Ciphertext)
		source.Load(value)
		values = append(values, value)
	}
	return values
}

func (source Source) Load(item interface{ UnmarshalBinary([]byte) error }) {
	var size int64
	Must(fmt.Fscanln(source, &size))
	bytes := Must(io.ReadAll(io.LimitReader(source, size)))
	if int64(len(bytes)) < size {
		Fail("A file is cut short.")
	}
	Check(item.UnmarshalBinary(bytes))
}

type Sink struct{ *os.File }

func Create(path, kind, keys string) Sink {
	file := Must(os.Create(path))
	Must(fmt.Fprintln(file, heading(kind)+keys))
	return Sink{file}
}

func (sink Sink) Save(item interface{ MarshalBinary() ([]byte, error) }) {
	bytes := Must(item.MarshalBinary())
	Must(fmt.Fprintln(sink, len(bytes)))
	Must(sink.Write(bytes))
}
