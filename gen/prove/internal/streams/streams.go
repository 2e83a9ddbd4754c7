// Package streams proves the kernels of ChaCha and Salsa20.
//
// Every kernel counts blocks in 32 bits, and lets that word wrap with no carry into the next.
// The claims say so, and hold for every counter. For Salsa20, whose counter has 64 bits, that is
// the standard's keystream only up to the wrap, so the Go ends a call there.
package streams

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

var Claims = []machine.Claim{
	{Functions: `chacha20/internal/chacha\.xor\w+`, Family: "streams", Prove: xor(ChaCha)},
	{Functions: `estream/salsa20\.xor\w+`, Family: "streams", Prove: xor(salsa)},
	{Functions: `chacha20/internal/chacha\.blockScalar`, Family: "streams", Prove: block},
	{Functions: `chacha20/openssh\.head\w+/amd64`, Family: "streams", Prove: head(1, "")},
	{Functions: `chacha20/openssh\.head\w+/arm64`, Family: "streams", Prove: head(0, "made")},
}

// prove is k.Prove, but soon gives up on rounds that never end, whose terms would fill the memory.
func prove(k *machine.Kernel, claim func(*machine.Machine)) error {
	const maxRun = 100_000 // instructions since a path last returned
	return k.Prove(func(m *machine.Machine) {
		claim(m)
		run, atReturn := 0, m.AtReturn
		m.AtReturn = func() { run = 0; atReturn() }
		m.Before = func() {
			if run++; run > maxRun {
				m.Refuse("the function may not return")
			}
		}
	})
}

type cipher func(m *machine.Machine, key, nonce machine.Bytes, counter *term.Term, rounds int) *Keystream

func original(m *machine.Machine, name string) machine.Bytes {
	a := m.Array(name)
	return a.Original(m.Number(0), int(m.Known(a.Size())))
}

func (c cipher) ofArguments(m *machine.Machine) *Keystream {
	return c(m, original(m, "key"), original(m, "nonce"), m.Argument("counter"), int(m.Known(m.Count("rounds"))))
}

// xor claims that dst is src XOR the keystream.
func xor(c cipher) func(*machine.Kernel) error {
	return func(k *machine.Kernel) error {
		return prove(k, func(m *machine.Machine) {
			dst := m.Array("dst")
			c.ofArguments(m).XOR(dst, m.Array("src"), 0)
			m.Peel = 1 // the first pass puts the counter in its place
			m.AtReturn = dst.RequireFull
		})
	}
}

// block claims that out is the first block of the keystream.
func block(k *machine.Kernel) error {
	return prove(k, func(m *machine.Machine) {
		m.AtReturn = func() {
			stream, start := cipher(ChaCha).ofArguments(m), m.Number(0)
			stream.require("out", start, m.Array("out").Contents(0, blockSize), stream.Bytes(start, blockSize))
		}
	})
}

// head claims that the result is the size of two or more blocks of out, and that the rest of out is
// unchanged. The first starts with 16 bytes of ChaCha20 under the second half of the key, and the others
// are ChaCha20 under the first half. Both keystreams start at the block counter + ahead.
func head(ahead int64, result string) func(*machine.Kernel) error {
	return func(k *machine.Kernel) error {
		return prove(k, func(m *machine.Machine) {
			key, nonce, counter := original(m, "key"), original(m, "nonce"), m.Plus(m.Argument("counter"), ahead)
			body, length := ChaCha(m, key[:32], nonce, counter, 20), ChaCha(m, key[32:], nonce, counter, 20)
			m.AtReturn = func() {
				out, before, start := m.Array("out"), original(m, "out"), m.Number(0)
				made := int(m.Known(m.Result(result)))
				if made < 2*blockSize || made > len(before) || made%blockSize != 0 {
					m.Refuse("value: the result is %d", made)
				}
				length.require("out", start, out.Contents(0, 16), length.Bytes(start, 16))
				want := append(body.Bytes(start, made-blockSize), before[made:]...)
				body.require("out", m.Number(blockSize), out.Contents(blockSize, len(want)), want)
			}
		})
	}
}
