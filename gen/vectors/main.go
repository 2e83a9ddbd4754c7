// Command vectors derives the edge cases in testvectors/data/derived. The
// answers come from the standard library, x/crypto, math/big or a plain
// reference, and never from the code that they test.
package main

//go:generate go run .

import (
	"crypto/sha3"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

var families []func()

// register adds a family of algorithms. Each has a file of its own, which calls it.
func register(family func()) { families = append(families, family) }

func main() {
	for _, write := range families {
		write()
	}
}

// A set collects the lines of one vector file.
type set struct {
	name   string
	lines  []byte
	random *sha3.SHAKE
}

// writeSet writes the records that fill adds. Their random values depend on
// the set's name alone, so a change to one set leaves the others as they are.
func writeSet(name string, fill func(*set)) {
	s := &set{name: name, random: sha3.NewSHAKE128()}
	s.random.Write([]byte(name))
	fill(s)
	output.Write("testvectors/data/derived/"+name+".jsonl", s.lines)
}

// bytes returns the set's next n random bytes.
func (s *set) bytes(n int) []byte {
	b := make([]byte, n)
	s.random.Read(b)
	return b
}

// A field is a member of a record, already in JSON.
type field string

func plainField[T string | bool | int | uint32](name string, value T) field {
	return field(fmt.Sprintf("%q:%s", name, must(json.Marshal(value))))
}

func hexField(name string, value []byte) field { return plainField(name, hex.EncodeToString(value)) }

// add appends a record. Its src says what it is for.
func (s *set) add(src string, fields ...field) {
	s.lines = fmt.Appendf(s.lines, "{%s", plainField("src", src))
	for _, f := range fields {
		s.lines = fmt.Appendf(s.lines, ",%s", f)
	}
	s.lines = append(s.lines, "}\n"...)
}

// A sweep is a range of input lengths that makes one record, as
// testvectors/sweep.go describes.
type sweep struct {
	from, to, step int
	ones           bool // every input byte is ff
}

// bulkSweeps reach every loop and tail of a kernel that takes up to 1 KiB a
// turn, and cross the points at which long inputs are cut into chunks. A step
// of 15 meets each count of 16-byte blocks, and each remainder.
var bulkSweeps = []sweep{
	{from: 0, to: 128, step: 1},
	{from: 129, to: 320, step: 1},
	{from: 321, to: 1100, step: 15},
	{from: 1101, to: 2200, step: 15},
	{from: 384, to: 3200, step: 64},
	{from: 4095, to: 4129, step: 17},
	{from: 1 << 16, to: 1<<16 + 1041, step: 1041},
}

func (w sweep) input(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		if w.ones {
			b[i] = 0xff
		} else {
			b[i] = byte(i % 251)
		}
	}
	return b
}

// addSweep appends a record for the outputs of oracle.
func (s *set) addSweep(src string, w sweep, oracle func(input []byte) []byte, fields ...field) {
	sum := crc32.NewIEEE()
	for n := w.from; n <= w.to; n += w.step {
		sum.Write(oracle(w.input(n)))
	}
	fields = append(fields, plainField("from", w.from), plainField("to", w.to), plainField("step", w.step))
	if w.ones {
		fields = append(fields, plainField("fill", 0xff))
	}
	s.add(fmt.Sprintf("%s, %d to %d bytes", src, w.from, w.to), append(fields, hexField("crc32", sum.Sum(nil)))...)
}

func must[T any](value T, err error) T {
	output.Check(err)
	return value
}
