package timing

import (
	"bytes"
	"crypto/sha3"
	"encoding/binary"
	"math/rand/v2"
)

// A class is a kind of input. All of an operation's inputs have one length.
type class struct {
	name string
	next func() []byte // valid until the next call
}

func (c class) draw() []byte {
	return c.next() //ct:declassify every input is made from test keys
}

func constant(name string, input []byte) class {
	return class{name, func() []byte { return input }}
}

// drawn is the class of what derive makes of size fresh random bytes.
func drawn(name string, size int, derive func([]byte) []byte) class {
	source, b := rand.NewPCG(rand.Uint64(), rand.Uint64()), make([]byte, size+8)
	return class{name, func() []byte {
		for i := 0; i < size; i += 8 {
			binary.LittleEndian.PutUint64(b[i:], source.Uint64())
		}
		return derive(b[:size:size])
	}}
}

// pooled draws from inputs that cost too much to make afresh.
func pooled(name string, inputs [][]byte) class {
	return class{name, func() []byte { return inputs[rand.IntN(len(inputs))] }}
}

// patterns returns the usual classes. derive makes an input of a pattern, which
// it may overwrite.
func patterns(size int, derive func([]byte) []byte) []class {
	return []class{
		drawn("random", size, derive),
		constant("fixed", derive(arbitrary("fixed", size))),
		constant("zero", derive(make([]byte, size))),
		constant("ones", derive(bytes.Repeat([]byte{0xff}, size))),
		constant("small", derive(append(make([]byte, size-1), 3))),
	}
}

// later puts off making the patterns until an operation is chosen.
func later(size int, derive func([]byte) []byte) func() []class {
	return func() []class { return patterns(size, derive) }
}

func unchanged(b []byte) []byte { return b }

// forgeries returns the classes of a message whose tag, at its end, is wrong.
// None is authentic, since the verdict is public and changes the time.
func forgeries(authentic []byte, tagSize int) []class {
	start := len(authentic) - tagSize
	message := bytes.Clone(authentic)
	return []class{
		drawn("random", tagSize, func(tag []byte) []byte { return append(message[:start], tag...) }),
		constant("first-wrong", flipped(authentic, start)),
		constant("middle-wrong", flipped(authentic, start+tagSize/2)),
		constant("last-wrong", flipped(authentic, len(authentic)-1)),
	}
}

// flipped returns a copy of b with one bit of byte i changed.
func flipped(b []byte, i int) []byte {
	b = bytes.Clone(b)
	b[i] ^= 1
	return b
}

// arbitrary returns bytes that look random, and are the same in every run.
func arbitrary(label string, size int) []byte { return sha3.SumSHAKE128([]byte(label), size) }

// public serves for nonces, salts and additional data.
var public = arbitrary("public", 64)
