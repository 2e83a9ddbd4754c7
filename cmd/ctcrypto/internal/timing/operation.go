// Package timing looks for a dependence of time on secrets, by measurement. The
// method is that of Reparaz, Balasch and Verbauwhede, "Dude, is my code constant
// time?" (ePrint 2016/1123), and docs/timing.md describes it.
package timing

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// An Operation is something that the library does with a secret.
type Operation struct {
	Name  string
	setUp func() subject
}

// A subject is an operation that is ready to be timed. Its classes must agree in
// all that is public and may change the time, such as lengths and verdicts.
// Neither load nor run is told the class, and run must leave the input as it is.
type subject struct {
	classes []class            // each of the others is compared with the first
	load    func(input []byte) // untimed, before each sample; may be nil
	run     func(input []byte)
}

// Operations returns every operation.
func Operations() []Operation {
	return slices.Concat(cipherOperations(), aeadOperations(), hashOperations(), fieldOperations(), pointOperations(),
		curveOperations(), latticeOperations(), rsaOperations(), keyFileOperations())
}

// onBytes times a function of any size bytes.
func onBytes(name string, size int, run func(secret []byte)) Operation {
	return onDerived(name, size, unchanged, run)
}

// onDerived times a function of what derive makes of size bytes.
func onDerived(name string, size int, derive func([]byte) []byte, run func(input []byte)) Operation {
	return Operation{name, func() subject { return subject{classes: patterns(size, derive), run: run} }}
}

// withKey times only the use of what load makes of the input.
func withKey[K any](name string, classes func() []class, load func(input []byte) K, use func(key K, input []byte)) Operation {
	return Operation{name, func() subject {
		var key K
		return subject{classes(), func(input []byte) { key = load(input) }, func(input []byte) { use(key, input) }}
	}}
}

// withDIT is for the operations that leave arm64's DIT bit to their caller. All
// others are timed without it, so that one that fails to set it can show.
func withDIT(op Operation) Operation {
	return Operation{op.Name, func() subject {
		s := op.setUp()
		run := s.run
		s.run = func(input []byte) { ct.WithDIT(func() { run(input) }) }
		return s
	}}
}

// keep stops the compiler from dropping a result.
func keep(result int) { scratch[0] = byte(result) }

// The inputs are the package's own, so a wrong verdict on one is a bug.

func succeed(err error) {
	if err != nil {
		panic("timing: a valid input was refused: " + err.Error())
	}
}

func must[T any](v T, err error) T {
	succeed(err)
	return v
}

func refuse[T any](_ T, err error) { expect(err != nil) }

func expect(ok bool) {
	if !ok {
		panic("timing: an input got the wrong verdict")
	}
}
