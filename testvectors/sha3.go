package testvectors

import (
	"cmp"
	"encoding/binary"
	"errors"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(sha3Sets) }

func sha3Sets() []set {
	sets := hashSets(sha3Functions(), 1)
	for _, f := range []shakeFunction{
		{"shake128", sha3.NewSHAKE128, sha3.NewCSHAKE128, sha3.SumSHAKE128},
		{"shake256", sha3.NewSHAKE256, sha3.NewCSHAKE256, sha3.SumSHAKE256},
	} {
		sets = append(sets,
			define(f.set+"-short", shakeRecord{function: f}, backend.SHA3),
			define(f.set+"-long", shakeRecord{function: f}, backend.SHA3),
			define(f.set+"-varout", shakeRecord{function: f}, backend.SHA3),
			define(f.set+"-monte", shakeMonteRecord{function: f}, backend.SHA3),
			define(f.set+"-lengths", shakeSweep{function: f}, backend.SHA3),
			define("c"+f.set+"-lengths", cshakeSweep{function: f}, backend.SHA3),
		)
	}
	return sets
}

func sha3Functions() []hashFunction {
	function := func(bits string, create func() *sha3.SHA3, sum func([]byte) []byte) hashFunction {
		return hashFunction{"SHA3-" + bits, "sha3-" + bits, func() hash.Hash { return create() }, sum, backend.SHA3}
	}
	return []hashFunction{
		function("224", sha3.New224, func(m []byte) []byte { d := sha3.Sum224(m); return d[:] }),
		function("256", sha3.New256, func(m []byte) []byte { d := sha3.Sum256(m); return d[:] }),
		function("384", sha3.New384, func(m []byte) []byte { d := sha3.Sum384(m); return d[:] }),
		function("512", sha3.New512, func(m []byte) []byte { d := sha3.Sum512(m); return d[:] }),
	}
}

type shakeFunction struct {
	set       string // how the names of its sets start
	new       func() *sha3.SHAKE
	newCustom func(name, custom []byte) *sha3.SHAKE
	sum       func(message []byte, length int) []byte
}

// output works both in one call, and with input and output in two pieces each.
func (f *shakeFunction) output(message []byte, length int) ([]byte, error) {
	s, pieces := f.new(), make([]byte, length)
	s.Write(message[:len(message)/3])
	s.Write(message[len(message)/3:])
	s.Read(pieces[:length/3])
	s.Read(pieces[length/3:])
	whole := f.sum(message, length)
	return whole, expect("the output in pieces, against that of one call,", pieces, whole)
}

type shakeRecord struct {
	function shakeFunction
	Msg      hexBytes `field:"msg"`
	Digest   hexBytes `field:"digest"`
}

func (r *shakeRecord) validate() error {
	if len(r.Digest) == 0 {
		return errors.New("an empty digest checks nothing")
	}
	return nil
}

func (r *shakeRecord) check() error {
	got, err := r.function.output(r.Msg, len(r.Digest))
	return cmp.Or(expect("the output", got, r.Digest), err)
}

// A shakeMonteRecord is a chain in which each output gives the next message,
// and the length of the next output (SHA3VS, section 6.3.3).
type shakeMonteRecord struct {
	function shakeFunction
	Seed     hexBytes `field:"seed"`
	FirstLen uint16   `field:"first_len"`
	MinLen   uint16   `field:"min_len"`
	MaxLen   uint16   `field:"max_len"`
	Digest   hexBytes `field:"digest"`
}

func (r *shakeMonteRecord) validate() error {
	if r.MinLen < 2 || r.FirstLen < r.MinLen || r.MaxLen < r.FirstLen {
		return errors.New("want 2 <= min_len <= first_len <= max_len")
	}
	return nil
}

func (r *shakeMonteRecord) check() error {
	out, length := []byte(r.Seed), int(r.FirstLen)
	for range hashMonteSteps {
		var message [16]byte
		copy(message[:], out)
		out = r.function.sum(message[:], length) //ct:declassify a test's output, which sets the next length
		length = int(r.MinLen + binary.BigEndian.Uint16(out[length-2:])%(r.MaxLen-r.MinLen+1))
	}
	return expect("the last output", out, r.Digest)
}

// A shakeSweep takes 32 bytes more output than there is input.
type shakeSweep struct {
	function shakeFunction
	sweep
}

func (r *shakeSweep) check() error {
	return r.each(func(input []byte) ([]byte, error) { return r.function.output(input, len(input)+32) })
}

// A cshakeSweep varies the customization string, and takes 32 bytes of output.
type cshakeSweep struct {
	function shakeFunction
	Name     hexBytes `field:"name"`
	Msg      hexBytes `field:"msg"`
	sweep
}

func (r *cshakeSweep) check() error {
	return r.each(func(custom []byte) ([]byte, error) {
		s, out := r.function.newCustom(r.Name, custom), make([]byte, 32)
		s.Write(r.Msg)
		s.Read(out)
		return out, nil
	})
}
